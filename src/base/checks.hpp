// Checks on what a caller hands in. Each error names the field, what was found and what would work.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hazumi/material.hpp"
#include "hazumi/result.hpp"
#include "hazumi/types.hpp"

namespace hazumi {

/// A number as people write it.
std::string spell(double number);

Error staleHandle(std::string_view what);

/// Runs any number of checks and keeps the first fault.
class Checks {
public:
    /// Refuses NaN too. A finite value past a huge or tiny bound counts as a limit exceeded.
    Checks& within(std::string_view field, double value, double low, double high);
    Checks& within(std::string_view field, Vec3 value, double low, double high);
    Checks& magnitude(std::string_view field, Vec3 value, double most) { return within(field, value, -most, most); }
    Checks& position(std::string_view field, Position value);
    Checks& rotation(std::string_view field, Quat value);
    Checks& direction(std::string_view field, Vec3 value);
    Checks& material(const Material& value);
    Checks& require(bool holds, std::string_view field, std::string_view complaint,
                    ErrorCode code = ErrorCode::InvalidValue);

    [[nodiscard]] bool failed() const { return fault_.has_value(); }
    [[nodiscard]] const Error& error() const { return *fault_; }  // NOLINT(*-unchecked-optional-access)
    [[nodiscard]] Result<> result() const { return failed() ? Result<>(error()) : Result<>(); }

private:
    std::optional<Error> fault_;
};

}  // namespace hazumi
