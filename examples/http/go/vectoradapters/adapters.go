package vectoradapters

import "example.com/api/service"

var VectorAdapters = MergeAdapters(RenderApiAdapters(service.Renders{}), NotesAdapters(service.Notes{}))
