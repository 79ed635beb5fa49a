const MOST_DEPTH: usize = 128;

/// A JSON value that keeps the order of keys, and the digits of numbers.
#[derive(Clone, Debug, PartialEq)]
pub enum Json {
    Null,
    Bool(bool),
    /// It is in the range of `i64` or of `u64`.
    Integer(i128),
    /// Any other number, and how it was written, if it was.
    Double(f64, Option<String>),
    String(String),
    Array(Vec<Json>),
    Object(Vec<(String, Json)>),
}

impl Json {
    /// Parses strict JSON.
    pub fn parse(text: &str) -> Checked<Self> {
        let mut reader = Reader { text, at: 0 };
        reader.document().map_err(|cause| ModelError {
            path: Vec::new(),
            message: format!("it is not JSON: {cause} at byte {}", reader.at),
        })
    }

    /// Returns a member of an object.
    pub fn get(&self, key: &str) -> Option<&Self> {
        let found = self.members().iter().find(|(each, _)| each == key);
        found.map(|(_, value)| value)
    }

    /// Returns the text of a string.
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::String(text) => Some(text),
            _ => None,
        }
    }

    /// Returns a number.
    pub fn as_f64(&self) -> Option<f64> {
        match self {
            Self::Integer(number) => Some(*number as f64),
            Self::Double(number, _) => Some(*number),
            _ => None,
        }
    }

    /// Returns the items of an array. Other values have none.
    pub fn items(&self) -> &[Self] {
        match self {
            Self::Array(items) => items,
            _ => &[],
        }
    }

    /// Returns the members of an object. Other values have none.
    pub fn members(&self) -> &[(String, Self)] {
        match self {
            Self::Object(members) => members,
            _ => &[],
        }
    }

    /// Returns it as serde_json's value, whose features decide whether order and digits are kept.
    pub fn to_value(&self) -> Value {
        serde_json::to_value(self).expect("every key is a string")
    }

    fn into_members(self) -> Vec<(String, Self)> {
        match self {
            Self::Object(members) => members,
            _ => Vec::new(),
        }
    }

    /// Returns its JSON type, in which a number is an integer or a fraction.
    fn kind(&self) -> &'static str {
        match self {
            Self::Null => "null",
            Self::Bool(_) => "boolean",
            Self::Integer(number) if is_exact(*number) => "integer",
            Self::Integer(_) => "fraction",
            Self::Double(number, _) if !number.is_finite() => "invalid",
            // From 2^53 on, a double may be another integer than the one that was meant.
            Self::Double(number, _) if number.abs() >= 9_007_199_254_740_992.0 => "fraction",
            Self::Double(number, _) if number.fract() == 0.0 => "integer",
            Self::Double(..) => "fraction",
            Self::String(_) => "string",
            Self::Array(_) => "array",
            Self::Object(_) => "object",
        }
    }

    fn compare(&self, other: &Self) -> Option<Ordering> {
        match (self, other) {
            (Self::Integer(left), Self::Integer(right)) => Some(left.cmp(right)),
            _ => self.as_f64()?.partial_cmp(&other.as_f64()?),
        }
    }

    /// Reads a literal: a 64-bit integer exactly, and any other as a finite double.
    fn number(text: &str) -> Option<Self> {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let unsigned = text.strip_prefix('-').unwrap_or(text);
        let mantissa = unsigned.split(['e', 'E']).next()?;
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
        if !is_digits(whole) || !is_digits(fraction) || (whole != "0" && whole.starts_with('0')) {
            return None;
        }
        if let Some(exact) = text.parse().ok().filter(|number| is_exact(*number)) {
            return Some(Self::Integer(exact));
        }
        let double = text.parse().ok().filter(|each: &f64| each.is_finite())?;
        Some(Self::Double(double, Some(text.into())))
    }

    /// What is too deep to load or save is cut off, so that it cannot overflow the stack.
    fn from_value(value: &Value, depth: usize) -> Self {
        let inner = |each| Self::from_value(each, depth + 1);
        match value {
            _ if depth > MOST_DEPTH => Self::Null,
            Value::Null => Self::Null,
            Value::Bool(flag) => Self::Bool(*flag),
            Value::Number(number) => {
                Self::number(&number.to_string()).unwrap_or(Self::Double(f64::NAN, None))
            }
            Value::String(text) => Self::String(text.clone()),
            Value::Array(items) => Self::Array(items.iter().map(inner).collect()),
            Value::Object(members) => {
                Self::Object(members.iter().map(|(k, v)| (k.clone(), inner(v))).collect())
            }
        }
    }
}

fn is_exact(number: i128) -> bool {
    (i64::MIN.into()..=u64::MAX.into()).contains(&number)
}

fn have_own_keys(members: &[(String, Json)]) -> bool {
    let mut seen = HashSet::new();
    members.iter().all(|(key, _)| seen.insert(key))
}

impl From<&Value> for Json {
    fn from(value: &Value) -> Self {
        Self::from_value(value, 0)
    }
}

impl From<&str> for Json {
    fn from(text: &str) -> Self {
        Self::String(text.into())
    }
}

impl From<i32> for Json {
    fn from(number: i32) -> Self {
        Self::Integer(number.into())
    }
}

/// Writes compact JSON, with every digit of a decimal.
impl fmt::Display for Json {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let quoted = |text: &str| serde_json::to_string(text).map_err(|_| fmt::Error);
        let comma = |index| if index == 0 { "" } else { "," };
        match self {
            Self::Null => out.write_str("null"),
            Self::Bool(flag) => write!(out, "{flag}"),
            Self::Integer(number) => write!(out, "{number}"),
            Self::Double(_, Some(text)) => out.write_str(text),
            Self::Double(number, None) => write!(out, "{number:?}"),
            Self::String(text) => out.write_str(&quoted(text)?),
            Self::Array(items) => {
                out.write_char('[')?;
                for (index, item) in items.iter().enumerate() {
                    write!(out, "{}{item}", comma(index))?;
                }
                out.write_char(']')
            }
            Self::Object(members) => {
                out.write_char('{')?;
                for (index, (key, value)) in members.iter().enumerate() {
                    write!(out, "{}{}:{value}", comma(index), quoted(key)?)?;
                }
                out.write_char('}')
            }
        }
    }
}

impl Serialize for Json {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => out.serialize_unit(),
            Self::Bool(flag) => out.serialize_bool(*flag),
            Self::Integer(number) => match (i64::try_from(*number), u64::try_from(*number)) {
                (Ok(signed), _) => out.serialize_i64(signed),
                (_, Ok(unsigned)) => out.serialize_u64(unsigned),
                _ => out.serialize_f64(*number as f64),
            },
            Self::Double(number, text) => match text.as_deref().map(str::parse) {
                Some(Ok(written)) => serde_json::Number::serialize(&written, out),
                _ => out.serialize_f64(*number),
            },
            Self::String(text) => out.serialize_str(text),
            Self::Array(items) => out.collect_seq(items),
            Self::Object(members) => out.collect_map(members.iter().map(|(k, v)| (k, v))),
        }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Visitor)
    }
}

struct Visitor;

impl<'de> serde::de::Visitor<'de> for Visitor {
    type Value = Json;

    fn expecting(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("a JSON value")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_none<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Json, D::Error> {
        Json::deserialize(from)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Json, E> {
        Ok(Json::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Json, E> {
        Ok(Json::Integer(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Json, E> {
        Ok(Json::Integer(number.into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Json, E> {
        Ok(Json::Double(number, None))
    }

    fn visit_str<E>(self, text: &str) -> Result<Json, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut from: A) -> Result<Json, A::Error> {
        let items = std::iter::from_fn(|| from.next_element().transpose());
        items.collect::<Result<_, _>>().map(Json::Array)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut from: A) -> Result<Json, A::Error> {
        let members = std::iter::from_fn(|| from.next_entry().transpose());
        let object = Json::Object(members.collect::<Result<_, _>>()?);
        if !have_own_keys(object.members()) {
            return Err(serde::de::Error::custom("a key is repeated"));
        }
        // With its feature `arbitrary_precision`, serde_json hands over a number as such a map.
        if object.get("$serde_json::private::Number").is_some() {
            let value = serde_json::from_value::<Value>(object.to_value());
            return Ok(Json::from(&value.map_err(serde::de::Error::custom)?));
        }
        Ok(object)
    }
}

type Parsed<T> = Result<T, &'static str>;

struct Reader<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Reader<'a> {
    fn document(&mut self) -> Parsed<Json> {
        let value = self.value(0)?;
        self.peek().map_or(Ok(value), |_| Err("expected the end"))
    }

    fn take_while(&mut self, holds: impl Fn(u8) -> bool) -> &'a str {
        let rest = &self.text[self.at..];
        let length = rest.bytes().take_while(|byte| holds(*byte)).count();
        self.at += length;
        &rest[..length]
    }

    fn peek(&mut self) -> Option<u8> {
        self.take_while(|byte| b" \t\r\n".contains(&byte));
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    fn value(&mut self, depth: usize) -> Parsed<Json> {
        match self.peek() {
            Some(b'[' | b'{') if depth >= MOST_DEPTH => Err("it is nested more than 128 deep"),
            Some(b'[') => self.list(b']', |it| it.value(depth + 1)).map(Json::Array),
            Some(b'{') => match self.list(b'}', |it| it.member(depth + 1))? {
                members if have_own_keys(&members) => Ok(Json::Object(members)),
                _ => Err("a key is repeated"),
            },
            Some(b'"') => self.string().map(Json::String),
            _ => match self.take_while(|b| b.is_ascii_alphanumeric() || b"+-.".contains(&b)) {
                "null" => Ok(Json::Null),
                "true" => Ok(Json::Bool(true)),
                "false" => Ok(Json::Bool(false)),
                word => Json::number(word).ok_or("expected a value, or a finite number"),
            },
        }
    }

    fn list<T>(&mut self, end: u8, item: impl Fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        self.at += 1;
        let mut items = Vec::new();
        while !self.eat(end) {
            if !items.is_empty() && !self.eat(b',') {
                return Err("expected a comma");
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn member(&mut self, depth: usize) -> Parsed<(String, Json)> {
        let key = self.string()?;
        if !self.eat(b':') {
            return Err("expected a colon");
        }
        Ok((key, self.value(depth)?))
    }

    fn string(&mut self) -> Parsed<String> {
        let mut strings = serde_json::Deserializer::from_str(&self.text[self.at..]).into_iter();
        let text = strings.next().and_then(Result::ok);
        let text = text.ok_or("expected a well-formed string")?;
        self.at += strings.byte_offset();
        Ok(text)
    }
}
