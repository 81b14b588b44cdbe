#pragma once

#include <cstdint>
#include <string>

/// Messages tell the user how to state something, in the terms of the interface that the user is working with.
namespace ti {

enum class FrontEnd : std::uint8_t { CommandLine, Python, Window };

/// A process has one front end, which calls this before any work starts. The default is the command line.
void setFrontEnd(FrontEnd frontEnd);

enum class UserOption : std::uint8_t {
    Key,
    KeyOfB,
    Axes,
    Layout,
    Target,
    Order,
    MeanAndStd,
    Model,
    Dump,
    DType,
    Sizes,
    FullRange,
    Strides
};

/// Words to follow "with": "--axes NCTHW", "axes="NCTHW"" or "the kind chip".
[[nodiscard]] std::string optionText(UserOption option, std::string_view value = {});

} // namespace ti
