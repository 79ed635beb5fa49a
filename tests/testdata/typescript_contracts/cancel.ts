export interface Token {
  stop: AbortController;
}
