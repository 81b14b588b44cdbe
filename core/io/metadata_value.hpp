#pragma once

#include <string>
#include <vector>

namespace ti {

/// Strings or numbers that are stored with a container's tensors, such as file names and Python scalars. They are not
/// entries, so they are never listed, checked or compared.
struct MetadataValue {
    /// Named in the same way as an `Entry`. A whole list is one `MetadataValue`, and a single value is a list of length
    /// 1.
    std::string name;
    /// Only one of these two is non-empty. The texts are safe to print.
    std::vector<std::string> texts;
    std::vector<double> numbers;
};

} // namespace ti
