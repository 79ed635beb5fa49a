use super::contracts::support::{Cancellation, Result};
use super::contracts::{RenderRequest, RenderResult, Renderer};
use std::cell::RefCell;

#[derive(Default)]
pub struct TemplateRenderer {
    kept: RefCell<Vec<String>>,
}

fn fill(request: &RenderRequest) -> String {
    let (mut text, mut rest) = (String::new(), request.prompt.as_str());
    while let Some((before, after)) = rest.split_once("}}") {
        let filled = before
            .rsplit_once("{{")
            .and_then(|(plain, name)| Some(format!("{plain}{}", request.values.get(name)?)));
        text += &filled.unwrap_or_else(|| [before, "}}"].concat());
        rest = after;
    }
    text + rest
}

impl Renderer for TemplateRenderer {
    async fn render(&self, request: RenderRequest, _: &Cancellation) -> Result<RenderResult> {
        let text = fill(&request);
        Ok(RenderResult { text })
    }

    fn preview(&self, request: RenderRequest) -> Result<String> {
        Ok(fill(&request).lines().next().unwrap_or_default().into())
    }

    async fn commit(&self, result: RenderResult) -> Result<()> {
        if result.text.is_empty() {
            return Err("empty".into());
        }
        self.kept.borrow_mut().push(result.text);
        Ok(())
    }
}
