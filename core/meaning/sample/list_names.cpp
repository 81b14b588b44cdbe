#include "core/meaning/sample/list_names.hpp"

#include "core/base/number_text.hpp"

namespace ti {

std::vector<ListPlace> listPlacesOf(std::string_view name) {
    std::vector<ListPlace> places;
    for (std::size_t start = 0; start < name.size();) {
        const std::size_t end = std::min(name.find('.', start), name.size());
        const std::string_view part = name.substr(start, end - start);
        if (const std::optional<Index> number = parseInteger(part); number >= 0 && std::to_string(*number) == part)
            places.insert(places.begin(),
                          {std::string(name.substr(0, start)) + "*" + std::string(name.substr(end)), *number});
        start = end + 1;
    }
    return places;
}

std::string entryInWords(const std::string& name) {
    return name.find_first_of("0123456789") == 0 ? "entry " + name : name;
}

std::string withEntryAsX(const std::string& fixText, const std::string& name) {
    return fixText + " Here x is " + entryInWords(name) + ".";
}

std::string memberName(std::string_view pattern, Index member) {
    std::string name(pattern);
    const std::size_t star = name.find('*');
    return star == std::string::npos ? name : name.replace(star, 1, std::to_string(member));
}

} // namespace ti
