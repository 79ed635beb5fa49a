// Just enough JSON for the judge's messages, so that this example needs no download.
// In a harness of your own, use a JSON library.
#pragma once

#include <cstdio>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace json {

// A view of one well-formed value with no white space. Numbers stay text until they are asked for.
class Value {
 public:
  explicit Value(std::string_view text) : text_(text) {}

  bool Has(std::string_view key) const { return !Find(key).empty(); }

  Value operator[](std::string_view key) const {
    Require(Has(key), "an object with the key " + std::string(key));
    return Value(Find(key));
  }

  std::vector<Value> Items() const {
    Require(text_.front() == '[', "an array");
    return Parts();
  }

  long long Integer() const {
    Require(text_.find_first_not_of("-0123456789") == text_.npos, "an integer");
    return std::stoll(std::string(text_));
  }

  std::string String() const {
    Require(text_.front() == '"', "a string");
    std::string plain;
    for (std::size_t at = 1; at + 1 < text_.size(); ++at) {
      if (text_[at] != '\\') {
        plain += text_[at];
      } else if (text_[++at] == 'u') {  // Only control characters come in this form.
        plain += static_cast<char>(std::stoi(std::string(text_.substr(at + 1, 4)), nullptr, 16));
        at += 4;
      } else {
        plain += "\"\\\b\f\n\r\t"[std::string_view("\"\\bfnrt").find(text_[at])];
      }
    }
    return plain;
  }

 private:
  void Require(bool holds, const std::string& kind) const {
    if (!holds) throw std::invalid_argument(std::string(text_) + " is not " + kind);
  }

  std::string_view Find(std::string_view key) const {
    Require(text_.front() == '{', "an object");
    const std::vector<Value> parts = Parts();
    for (std::size_t at = 0; at < parts.size(); at += 2) {
      if (parts[at].String() == key) return parts[at + 1].text_;
    }
    return {};
  }

  // Returns an array's elements, or an object's keys and values in turn.
  std::vector<Value> Parts() const {
    std::vector<Value> parts;
    std::size_t start = 1, depth = 0;
    for (std::size_t at = 1; at < text_.size(); ++at) {
      const char letter = text_[at];
      if (letter == '"') {
        while (text_.at(++at) != '"') at += text_[at] == '\\';
      } else if (letter == '[' || letter == '{') {
        ++depth;
      } else if (depth > 0) {
        depth -= letter == ']' || letter == '}';
      } else if (letter == ',' || letter == ':' || at + 1 == text_.size()) {
        if (at > start) parts.emplace_back(text_.substr(start, at - start));
        start = at + 1;
      }
    }
    return parts;
  }

  std::string_view text_;
};

inline std::string Quote(std::string_view plain) {
  std::string text = "\"";
  for (unsigned char byte : plain) {
    char escape[7];
    std::snprintf(escape, sizeof escape, "\\u%04x", byte);
    text += byte < ' ' || byte == '"' || byte == '\\' ? escape : std::string(1, byte);
  }
  return text + '"';
}

inline std::string Array(const std::vector<std::string>& strings) {
  std::string text;
  for (const std::string& each : strings) text += (text.empty() ? "" : ",") + Quote(each);
  return "[" + text + "]";
}

}  // namespace json
