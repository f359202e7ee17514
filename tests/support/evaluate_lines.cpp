// Evaluates one request from each line of standard input.
#include <iostream>

#include "session/session.hpp"

int main() {  // NOLINT(bugprone-exception-escape): the test should see the abort
  for (std::string request; std::getline(std::cin, request);) std::cout << shadowgate::evaluate(request) << '\n';
}
