package clientadapters

import "example.com/api/contracts"

func init() {
	VectorAdapters = MergeAdapters(VectorAdapters, WireAdapters(contracts.NewWireClient(baseURL, nil)))
}
