#pragma once

// The headers that most files need, parsed once.
#include <ankerl/unordered_dense.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <functional>
#include <map>
#include <set>
#include <span>
#include <variant>

#include "base/json.hpp"
