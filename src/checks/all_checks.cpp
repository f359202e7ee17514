#include "checks/all_checks.hpp"

namespace shadowgate {

#define REGISTER(name)     \
  namespace checks::name { \
  Check define();          \
  }
#include "checks/list.def"
#undef REGISTER

std::span<const Check> all_checks() {
  static const std::array kChecks{
#define REGISTER(name) checks::name::define(),
#include "checks/list.def"
#undef REGISTER
  };
  return kChecks;
}

}  // namespace shadowgate
