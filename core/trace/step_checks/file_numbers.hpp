#pragma once

#include "core/base/index.hpp"

#include <cctype>
#include <string_view>
#include <vector>

namespace ti {

/// The numbers in a file's name, without its folder and its extensions.
[[nodiscard]] inline std::vector<double> numbersInName(std::string_view file) {
    const std::string_view name = file.substr(file.rfind('/') + 1);
    std::vector<double> numbers;
    bool isInNumber = false;
    for (const char letter : name.substr(0, name.rfind('.'))) {
        const bool isDigit = std::isdigit(static_cast<unsigned char>(letter)) != 0;
        if (isDigit && !isInNumber)
            numbers.push_back(0);
        if (isDigit)
            numbers.back() = numbers.back() * 10 + (letter - '0');
        isInNumber = isDigit;
    }
    return numbers;
}

} // namespace ti
