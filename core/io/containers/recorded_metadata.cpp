#include "core/io/containers/recorded_metadata.hpp"

#include "core/base/error.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/io/json_text.hpp"
#include "core/io/metadata_list.hpp"
#include "core/io/quantization.hpp"

#include <nlohmann/json.hpp>

namespace ti {
namespace {

using nlohmann::json;

/// The result is empty unless the text is a JSON list of only strings or only numbers.
MetadataValue metadataOfList(std::string name, const std::string& text) {
    try {
        requireJsonWithinLimits(text);
    } catch (const InputError&) {
        return {};
    }
    const json list = json::parse(text, nullptr, false);
    if (!list.is_array())
        return {};
    if (std::all_of(list.begin(), list.end(), [](const json& value) { return value.is_string(); }))
        return {.name = std::move(name), .texts = list.get<std::vector<std::string>>()};
    if (std::all_of(list.begin(), list.end(), [](const json& value) { return value.is_number(); }))
        return {.name = std::move(name), .numbers = list.get<std::vector<double>>()};
    return {};
}

/// Reads a flat JSON list of red, green and blue values.
std::vector<Colour> recordedPalette(const std::string& text) {
    constexpr std::size_t kMostColours = 256;
    const std::vector<double> levels = metadataOfList("", text).numbers;
    const auto levelAt = [&](std::size_t at) { return static_cast<unsigned>(std::clamp(levels[at], 0.0, 255.0)); };
    std::vector<Colour> palette;
    for (std::size_t at = 0; at + 2 < levels.size() && palette.size() < kMostColours; at += 3)
        palette.push_back(colourOf(levelAt(at), levelAt(at + 1), levelAt(at + 2)));
    return palette;
}

/// A grey or RGB image gets no `ImageFileInfo`, since it may have been made from an array that was scrambled or BGR.
void applyPillowMode(Tensor& tensor, const std::string& mode, const std::string& palette) {
    const Index channels = tensor.rank() == 3 ? tensor.shape[2] : 0;
    if (tensor.dtype() != DType::UInt8)
        return;
    if (mode == "P" && tensor.rank() == 2)
        tensor.imageFile = ImageFileInfo{.palette = recordedPalette(palette)};
    else if (mode == "CMYK" && channels == 4)
        tensor.imageFile = ImageFileInfo{.cmyk = true};
    else if ((mode == "LA" || mode == "PA") && channels == 2)
        tensor.imageFile = ImageFileInfo{.hasAlpha = true};
    if (mode != "L" && mode != "RGB" && mode != "RGBA")
        tensor.notes.push_back(
            fmt::format("It is a Pillow image of mode {}, so its values are not red, green and blue.", mode));
}

void applyMask(Tensor& tensor, const std::string& maskedDType) {
    tensor.maskedDType = parseDType(maskedDType);
    tensor.notes.emplace_back("It is a masked array, and its masked elements are left out.");
}

} // namespace

std::optional<std::string> textAt(const json& object, const std::string& key) {
    const auto found = object.find(key);
    if (found == object.end() || !found->is_string())
        return std::nullopt;
    return printable(found->get<std::string>());
}

Entry recordedEntry(const std::string& name, Tensor tensor, const json& metadata) {
    const std::string format = textAt(metadata, "backend:" + name).value_or(textAt(metadata, "format").value_or(""));
    if (format == "pt" || format == "torch")
        tensor.backend = Backend::Torch;
    else if (format == "flax" || format == "jax")
        tensor.backend = Backend::Jax;
    tensor.device = textAt(metadata, "device:" + name);
    if (const std::optional<std::string> mode = textAt(metadata, "mode:" + name))
        applyPillowMode(tensor, *mode, textAt(metadata, "palette:" + name).value_or(""));
    if (const std::optional<std::string> dtype = textAt(metadata, "masked:" + name))
        applyMask(tensor, *dtype);
    if (const std::optional<std::string> scales = textAt(metadata, "scales:" + name))
        setQuantization(tensor, {metadataOfList("", *scales).numbers,
                                 metadataOfList("", textAt(metadata, "zero_points:" + name).value_or("")).numbers,
                                 parseInteger(textAt(metadata, "scale_axis:" + name).value_or("")).value_or(0)});
    Entry entry = Entry::of(name, tensor);
    entry.description = textAt(metadata, "type:" + name).value_or("");
    return entry;
}

void appendRecordedUnreadable(const json& metadata, Entries& entries) {
    constexpr std::string_view kPrefix = "unreadable:";
    for (const auto& [key, reason] : metadata.items())
        if (key.starts_with(kPrefix) && reason.is_string())
            append(entries, Entry::unreadable(key.substr(kPrefix.size()), printable(reason.get<std::string>())));
}

void collectRecordedMetadata(const json& metadata, MetadataList& values) {
    for (const auto& [key, value] : metadata.items()) {
        if (key == "tensor_inspector_trace" && value.is_string())
            values.traceRecord = value;
        if (!value.is_string() || !(key.starts_with("texts:") || key.starts_with("numbers:")))
            continue;
        const auto& text = value.get_ref<const std::string&>();
        if (values.allowReading(std::ssize(text)) == std::ssize(text))
            values.add(metadataOfList(key.substr(key.find(':') + 1), text));
    }
}

} // namespace ti
