package vectoradapters

import "example.com/api/service"

var VectorAdapters = MergeAdapters(RenderAPIAdapters(service.Renders{}), NotesAdapters(service.Notes{}))
