#include "core/meaning/targets/metadata_annotations.hpp"

#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/sample/list_names.hpp"

#include <map>

namespace ti {
namespace {

using MetadataByName = std::map<std::string, const MetadataValue*>;

/// The values of one aside, or of the like members of a list of them, if there is one for each image.
template <class Value>
std::vector<Value> oneForEach(const MetadataValue& aside, std::vector<Value> MetadataValue::*values,
                              const MetadataByName& metadata, const EntryLinks& links) {
    const std::vector<Value>& own = aside.*values;
    if (links.member && std::ssize(own) > *links.member && own.size() > 1)
        return {own[*links.member]};
    const std::vector<ListPlace> places = listPlacesOf(aside.name);
    if (std::ssize(own) == links.batchSize && (!links.member || places.empty()))
        return own;
    for (const ListPlace& place : own.size() == 1 ? places : std::vector<ListPlace>{}) {
        if (place.member != links.member.value_or(0))
            continue;
        std::vector<Value> all;
        for (Index image = 0; image < links.batchSize; ++image)
            if (const auto found = metadata.find(memberName(place.pattern, place.member + image));
                found != metadata.end() && (found->second->*values).size() == 1)
                all.push_back((found->second->*values)[0]);
        if (std::ssize(all) == links.batchSize)
            return all;
    }
    return {};
}

ClassNames namesByPlace(const std::vector<std::string>& texts) {
    ClassNames names;
    for (const std::string& text : texts)
        names.emplace(std::ssize(names), text);
    return names;
}

} // namespace

void addMetadata(Annotations& annotations, std::span<const MetadataValue> metadata, const EntryLinks& links,
                 Index items) {
    MetadataByName byName;
    for (const MetadataValue& aside : metadata)
        byName[aside.name] = &aside;
    for (const MetadataValue& aside : metadata) {
        const Clues clues(aside.name);
        if (clues.isCalled({"classes", "names", "categories"}) && !clues.says({"file", "image", "img"}) &&
            aside.texts.size() > 1) {
            if (!annotations.classNames)
                annotations.classNames = std::make_shared<const ClassNames>(namesByPlace(aside.texts));
            continue;
        }
        const std::vector<std::string> texts = oneForEach(aside, &MetadataValue::texts, byName, links);
        if (!texts.empty() && (annotations.fileNames.empty() || clues.says({"file", "filename", "path"})))
            annotations.fileNames = forEachItem(texts, items);
        const std::vector<double> numbers = oneForEach(aside, &MetadataValue::numbers, byName, links);
        if (annotations.classes.empty() && !numbers.empty() && areWhole(numbers) &&
            (clues.namesClasses() || clues.isUnnamed()))
            annotations.classes = forEachItem(std::vector<Index>(numbers.begin(), numbers.end()), items);
    }
}

} // namespace ti
