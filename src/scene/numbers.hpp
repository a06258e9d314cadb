// Numbers to and from text, with the same bits in every locale and on every machine.
#pragma once

#include <string>
#include <string_view>

namespace hazumi::format {

/// The double nearest to a valid JSON number.
double parseNumber(std::string_view text);

/// With enough digits to read back exactly.
void appendNumber(std::string& text, double number);
std::string numberText(double number);

/// The double with the fewest decimals that rounds to this float: 0.1 for 0.1f.
double shortened(float number);

}  // namespace hazumi::format
