package vectoradapters

import "example.com/typespec/renderer"

var VectorAdapters = MergeAdapters(RendererAdapters(&renderer.Templates{}), SampleRoundTrips())
