#pragma once

#include <string>
#include <vector>

namespace ti {

/// Plain values that ride along with a container's tensors, such as file names and Python's own numbers. They are no
/// entries: nothing lists, checks or compares them.
struct MetadataValue {
    std::string name; ///< As an entry's. A list is one aside, and a lone value an aside of one.
    /// Only one of these two holds anything. Texts are printable.
    std::vector<std::string> texts;
    std::vector<double> numbers;
};

} // namespace ti
