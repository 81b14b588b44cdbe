#include "core/base/names.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"

namespace ti {

std::optional<std::size_t> findName(std::span<const std::string_view> names, std::string_view name) {
    const std::string wanted = lowered(trimmed(name));
    for (std::size_t at = 0; at < names.size(); ++at)
        if (lowered(names[at]) == wanted)
            return at;
    return std::nullopt;
}

std::size_t requireName(std::string_view what, std::span<const std::string_view> names, std::string_view name) {
    const std::optional<std::size_t> found = findName(names, name);
    if (!found)
        reject("unknown {} '{}'; use one of {}", what, printable(name), joined({names.begin(), names.end()}));
    return *found;
}

} // namespace ti
