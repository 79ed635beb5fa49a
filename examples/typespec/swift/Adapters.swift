enum VectorAdapters {
  static func adapters() -> [String: VectorAdapter] {
    rendererAdapters(TemplateRenderer()).merging(sampleRoundTrips()) { $1 }
  }
}
