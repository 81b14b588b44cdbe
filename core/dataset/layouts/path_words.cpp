#include "core/dataset/layouts/path_words.hpp"

#include "core/base/strings.hpp"
#include "core/dataset/layouts/dataset_files.hpp"

namespace ti {
namespace {

constexpr std::string_view kWordSeparators = "_-. ";

std::vector<std::string> wordsOfName(std::string_view name) {
    std::string text = lowered(name);
    // SegNet's copy of CamVid has folders such as "trainannot".
    if (constexpr std::string_view kEnding = "annot"; text.ends_with(kEnding))
        text.insert(text.size() - kEnding.size(), "_");
    return split(text, kWordSeparators);
}

bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::count(words, word) > 0;
}

bool isImageWord(std::string_view word) {
    return isOneOf(word, {"images", "image", "imgs", "img", "jpegimages", "pngimages", "leftimg8bit", "rgb", "sat"});
}

bool isMaskWord(std::string_view word) {
    return word.starts_with("segmentation") ||
           isOneOf(word, {"masks", "mask", "labels", "label", "annotations", "annotation", "ann", "annot", "gt",
                          "gtfine", "groundtruth", "labelids", "trimaps", "segs", "seg"});
}

bool isKindWord(std::string_view word) {
    return isImageWord(word) || isMaskWord(word) || isOneOf(word, {"dir", "xml", "xmls"});
}

std::optional<SplitRole> roleNamedBy(std::string_view word) {
    word = word.substr(0, word.find_last_not_of("0123456789") + 1);
    if (isOneOf(word, {"train", "training", "trainval", "tr", "traina", "trainb"}))
        return SplitRole::Train;
    if (isOneOf(word, {"val", "valid", "validation", "dev", "eval"}))
        return SplitRole::Validation;
    return isOneOf(word, {"test", "testing", "te", "testa", "testb"}) ? std::optional(SplitRole::Test) : std::nullopt;
}

} // namespace

std::optional<Split> splitNamedBy(std::string_view name) {
    // "DUTS-TE" is a split, and "te" alone more likely a class.
    if (isOneOf(lowered(name), {"tr", "te"}))
        return std::nullopt;
    for (const std::string& word : wordsOfName(name))
        if (const std::optional<SplitRole> role = roleNamedBy(word))
            return Split{word, *role};
    return std::nullopt;
}

bool namesFold(std::string_view name) {
    const auto isFold = [](const std::string& word) {
        return isOneOf(word.substr(0, word.find_first_of("0123456789")), {"fold", "kfold"});
    };
    return std::ranges::any_of(wordsOfName(name), isFold);
}

bool namesOnlyImages(std::string_view name) {
    return std::ranges::all_of(wordsOfName(name), isImageWord);
}

bool isNamedAsMask(std::string_view path) {
    if (std::ranges::any_of(wordsOfName(kindSuffixOf(stemOf(path))), isMaskWord))
        return true;
    // The innermost folder that names a kind decides, since an outer one may be called "mask_data".
    bool isMask = false;
    for (const std::string& folder : split(folderOf(path), "/")) {
        const std::vector<std::string> words = wordsOfName(folder);
        if (std::ranges::any_of(words, isImageWord))
            isMask = false;
        if (std::ranges::any_of(words, isMaskWord))
            isMask = true;
    }
    return isMask;
}

std::string withoutKindsOfFile(std::string_view folder) {
    std::string rest;
    for (const std::string& name : split(folder, "/"))
        for (const std::string& word : wordsOfName(name))
            if (!isKindWord(word))
                rest += word + "/";
    return rest;
}

std::string_view kindSuffixOf(std::string_view stem) {
    std::size_t start = stem.size();
    while (start > 0) {
        const std::size_t separator = stem.find_last_of(kWordSeparators, start - 1);
        if (separator == std::string_view::npos ||
            !isKindWord(lowered(stem.substr(separator + 1, start - separator - 1))))
            break;
        start = separator;
    }
    return stem.substr(start);
}

} // namespace ti
