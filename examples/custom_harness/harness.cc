// A harness for a language that has none built in. docs/protocol.md defines what it says.
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "flags.h"
#include "json.h"

namespace {

std::set<std::string> Users(json::Value flag, const char* list) {
  std::set<std::string> users;
  if (flag.Has(list)) {
    for (json::Value user : flag[list].Items()) users.insert(user.String());
  }
  return users;
}

flags::Flag ToFlag(json::Value flag) {
  return {flag["key"].String(), flag["percent"].Integer(), Users(flag, "allow"), Users(flag, "deny")};
}

// Each adapter takes a vector's input, and returns the result as JSON text.
const std::map<std::string, std::string (*)(json::Value)> kAdapters = {
    {"Flags.bucket",
     [](json::Value input) {
       return std::to_string(flags::Bucket(input["flag"].String(), input["user"].String()));
     }},
    {"Flags.evaluate",
     [](json::Value input) {
       const auto [on, reason] = flags::Evaluate(ToFlag(input["flag"]), input["user"].String());
       return std::string(on ? R"({"on":true)" : R"({"on":false)") + R"(,"reason":)" +
              json::Quote(reason) + "}";
     }},
    {"Flags.enabled",
     [](json::Value input) {
       std::vector<flags::Flag> all;
       for (json::Value flag : input["flags"].Items()) all.push_back(ToFlag(flag));
       return json::Array(flags::Enabled(all, input["user"].String()));
     }},
};

std::string Hello() {
  std::vector<std::string> keys;
  for (const auto& adapter : kAdapters) keys.push_back(adapter.first);
  return R"({"type":"hello","protocol":1,"language":"cpp","adapters":)" + json::Array(keys) + "}";
}

// Only the library's own errors can meet an expectedError. Any other exception is a fault.
std::string Outcome(const std::string& key, json::Value input) {
  try {
    return R"("value":)" + kAdapters.at(key)(input);
  } catch (const flags::Error& error) {
    return R"("error":{"message":)" + json::Quote(error.what()) + "}";
  } catch (const std::exception& bug) {
    return R"("fault":)" + json::Quote(bug.what());
  }
}

}  // namespace

int main() {
  const char* requests_path = std::getenv("VECTOR_CONFORMANCE_REQUESTS");
  const char* answers_path = std::getenv("VECTOR_CONFORMANCE_ANSWERS");
  if (!requests_path || !answers_path) {
    std::cerr << "Give this program to `vector-conformance run --harness`.\n";
    return 2;
  }
  std::ifstream requests(requests_path);
  std::ofstream answers(answers_path);
  const auto send = [&](const std::string& message) {
    std::cout << "\x1e\x04" << std::flush;  // What was printed so far belongs to this message.
    answers << message << std::endl;
  };

  send(Hello());
  // The hello lists no capabilities, so every request is a batch of the type "invoke".
  for (std::string line; std::getline(requests, line);) {
    const json::Value batch(line);
    const std::string key = batch["key"].String();
    for (json::Value each : batch["cases"].Items()) {
      const std::string seq = std::to_string(each["seq"].Integer());
      send(R"({"seq":)" + seq + "," + Outcome(key, each["input"]) + "}");
    }
  }
}
