use super::contracts::support::{BoxFuture, Cancellation, Result};
use super::contracts::{RenderRequest, RenderResult, Renderer};
use std::sync::Mutex;

#[derive(Default)]
pub struct TemplateRenderer {
    kept: Mutex<Vec<String>>,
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
    fn render<'a>(
        &'a self,
        request: RenderRequest,
        _: &'a Cancellation,
    ) -> BoxFuture<'a, RenderResult> {
        Box::pin(async move { Ok(RenderResult::new(fill(&request))) })
    }

    fn preview(&self, request: RenderRequest) -> Result<String> {
        Ok(fill(&request).lines().next().unwrap_or_default().into())
    }

    fn commit(&self, result: RenderResult) -> BoxFuture<'_, ()> {
        Box::pin(async move {
            if result.text.is_empty() {
                return Err("empty".into());
            }
            self.kept.lock().unwrap().push(result.text);
            Ok(())
        })
    }
}
