mod contract_adapters;
mod contracts;
mod renderer;

use contract_adapters::{renderer_adapters, sample_round_trips, Adapters};
use renderer::TemplateRenderer;

pub fn adapters() -> Adapters {
    let renderer = renderer_adapters(TemplateRenderer::default());
    renderer.into_iter().chain(sample_round_trips()).collect()
}
