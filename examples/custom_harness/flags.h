// Feature flags. A user must land in the same bucket whichever SDK asks.
#pragma once

#include <cstdint>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace flags {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Flag {
  std::string key;
  long long percent;
  std::set<std::string> allow, deny;
};

struct Decision {
  bool on;
  std::string reason;
};

// Returns 0 to 99: the 32-bit FNV-1a hash of `flag:user` in UTF-8, modulo 100.
inline int Bucket(const std::string& flag, const std::string& user) {
  if (user.empty()) throw Error("empty-user");
  std::uint32_t state = 2166136261;
  for (unsigned char byte : flag + ":" + user) state = (state ^ byte) * 16777619;
  return state % 100;
}

// Decides whether a flag is on for a user, and says why.
inline Decision Evaluate(const Flag& flag, const std::string& user) {
  if (flag.percent < 0 || flag.percent > 100) throw Error("bad-percent");
  if (flag.deny.count(user)) return {false, "denied"};
  if (flag.allow.count(user)) return {true, "allowed"};
  return {Bucket(flag.key, user) < flag.percent, "rollout"};
}

// Returns the keys of the flags that are on for a user.
inline std::vector<std::string> Enabled(const std::vector<Flag>& all, const std::string& user) {
  std::vector<std::string> keys;
  for (const Flag& flag : all) {
    if (Evaluate(flag, user).on) keys.push_back(flag.key);
  }
  return keys;
}

}  // namespace flags
