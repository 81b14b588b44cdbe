#include "core/meaning/targets/metadata_annotations.hpp"

#include "core/meaning/kinds/kind_guess.hpp"
#include "core/meaning/sample/list_names.hpp"

#include <map>

namespace ti {
namespace {

using MetadataByName = std::map<std::string, const MetadataValue*>;

/// A value for each image, from one metadata field or from the matching members of a list; empty if the counts differ.
template <class Value>
std::vector<Value> valuePerImage(const MetadataValue& field, std::vector<Value> MetadataValue::*values,
                                 const MetadataByName& metadata, const EntryLinks& links) {
    const std::vector<Value>& own = field.*values;
    if (links.member && std::ssize(own) > *links.member && own.size() > 1)
        return {own[*links.member]};
    const std::vector<ListPlace> places = listPlacesOf(field.name);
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

ClassNames namesByIndex(const std::vector<std::string>& texts) {
    ClassNames names;
    for (const std::string& text : texts)
        names.emplace(std::ssize(names), text);
    return names;
}

} // namespace

void addMetadata(Annotations& annotations, std::span<const MetadataValue> metadata, const EntryLinks& links,
                 Index items) {
    MetadataByName byName;
    for (const MetadataValue& field : metadata)
        byName[field.name] = &field;
    for (const MetadataValue& field : metadata) {
        const Clues clues(field.name);
        const bool namesClassList =
            clues.isCalled({"classes", "names", "categories"}) && !clues.says({"file", "image", "img"});
        if (namesClassList && field.texts.size() > 1) {
            if (!annotations.classNames)
                annotations.classNames = std::make_shared<const ClassNames>(namesByIndex(field.texts));
            continue;
        }
        const std::vector<std::string> texts = valuePerImage(field, &MetadataValue::texts, byName, links);
        if (!texts.empty() && (annotations.fileNames.empty() || clues.says({"file", "filename", "path"})))
            annotations.fileNames = forEachItem(texts, items);
        const std::vector<double> numbers = valuePerImage(field, &MetadataValue::numbers, byName, links);
        if (annotations.classes.empty() && !numbers.empty() && areWhole(numbers) &&
            (clues.namesClasses() || clues.isUnnamed()))
            annotations.classes = forEachItem(std::vector<Index>(numbers.begin(), numbers.end()), items);
    }
}

} // namespace ti
