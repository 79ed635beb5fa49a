mod contracts;
mod generated;

use contracts::support::{Cancellation, Failure, Result};
use contracts::*;
use generated::{echo_adapters, sample_round_trips, Adapters};

struct Same;

macro_rules! same {
    ($($method:ident: $kind:ty),*) => {$(
        async fn $method(&self, value: $kind) -> Result<$kind> {
            Ok(value)
        }
    )*};
}

impl Echo for Same {
    same! {
        options: Options, point3: Point3, collections: Collections, keywords: Keywords,
        error: Error, tree: Tree, shapes: Vec<Shape>, circle: Circle, setting: Setting
    }

    fn scalars(&self, value: Scalars) -> Result<Scalars> {
        Ok(value)
    }

    fn maybe(&self, value: Option<Colour>) -> Result<Option<Colour>> {
        Ok(value)
    }

    async fn add(&self, r#in: i32, step: i32, _: &Cancellation) -> Result<i32> {
        Ok(r#in + step)
    }

    async fn raise(&self, code: String) -> Result<()> {
        Err(Box::new(Failure {
            payload: serde_json::json!({"code": code}),
            message: code,
        }))
    }

    async fn nothing(&self) -> Result<()> {
        Ok(())
    }

    fn present(&self) -> Result<String> {
        Ok("here".into())
    }
}

pub fn adapters() -> Adapters {
    let mut adapters = echo_adapters(Same);
    adapters.extend(sample_round_trips());
    adapters
}
