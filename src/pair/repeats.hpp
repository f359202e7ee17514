#pragma once

#include "pair/join.hpp"

namespace shadowgate {

// For logs that are lined up already: whether some id has several rows.
bool has_repeated_ids(const Log& log, const Ids& ids);

// For `data.duplicates: samples`. Each model's samples of an id share its one request equally. They are paired in the
// order of their answers, so that equal sets of answers agree however they were logged.
void join_samples(Joined& joined);

// For each pair, a number that stands for its id.
Column number_requests(const Joined& joined);

}  // namespace shadowgate
