#include "core/base/english.hpp"
#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/io/byte_reader.hpp"
#include "core/io/containers/recorded_metadata.hpp"
#include "core/io/json_text.hpp"
#include "core/io/metadata_list.hpp"
#include "core/io/readers.hpp"

#include <nlohmann/json.hpp>

namespace ti {
namespace {

using nlohmann::json;

constexpr Index kLengthBytes = 8;

struct DataRange {
    Index begin;
    Index end;
    std::string name;

    auto operator<=>(const DataRange&) const = default;
};

Shape integersAt(const json& description, const char* key) {
    const auto found = description.find(key);
    if (found == description.end() || !found->is_array() ||
        !std::all_of(found->begin(), found->end(), [](const json& value) { return value.is_number_unsigned(); }))
        reject("damaged safetensors header: an entry has no valid '{}'", key);
    Shape values = found->get<Shape>();
    for (const Index value : values)
        static_cast<void>(checkedSum(value, 0));
    return values;
}

Tensor tensorOf(const json& description, const Bytes& data) {
    const std::string code = textAt(description, "dtype").value_or("missing");
    const auto dtype = findDType(&DTypeInfo::safetensorsCode, code);
    if (!dtype)
        reject("its dtype {} {}", code, code.starts_with('C') ? "holds complex numbers" : "is not supported");
    const Shape shape = integersAt(description, "shape");
    if (byteCount(*dtype, shape) != data.size())
        reject("damaged: {} {} needs {} bytes, and has {}", code, shapeText(shape), byteCount(*dtype, shape),
               data.size());
    return Tensor::packed(data, {*dtype}, shape);
}

} // namespace

bool looksLikeSafetensors(const Bytes& bytes) {
    constexpr Index kHeaderLimitInSpec = 100'000'000;
    if (bytes.size() < kLengthBytes + 2 || bytes.text()[kLengthBytes] != '{')
        return false;
    const Index length = ByteReader(bytes).i64();
    const std::string_view start = trimmed(bytes.text().substr(kLengthBytes + 1, 64));
    return length >= 2 && length <= kHeaderLimitInSpec && (start.starts_with('"') || start.starts_with('}'));
}

Entries listSafetensors(const Bytes& bytes, const FormatHints& hints) {
    ByteReader reader(bytes);
    const Index length = reader.i64();
    if (length > limits::kJsonHeaderBytes)
        reject("a header of {} bytes, over the limit of {}", length, limits::kJsonHeaderBytes);
    const std::string_view text = reader.take(length).text();
    requireJsonWithinLimits(text);
    const json header = json::parse(text, nullptr, false);
    if (!header.is_object())
        reject("damaged safetensors header: it is not a JSON object");
    const json metadata = header.value("__metadata__", json::object());

    std::vector<DataRange> ranges;
    for (const auto& [name, description] : header.items()) {
        if (name == "__metadata__")
            continue;
        const Shape offsets = integersAt(description, "data_offsets");
        if (offsets.size() != 2 || offsets[1] < offsets[0])
            reject("damaged safetensors header: '{}' has invalid offsets", printable(name));
        ranges.push_back({offsets[0], offsets[1], name});
    }
    std::sort(ranges.begin(), ranges.end());

    Entries entries;
    const Index dataStart = reader.position();
    for (const DataRange& range : ranges) {
        if (range.begin != reader.position() - dataStart)
            reject("damaged: the data of '{}' overlaps its neighbour or leaves a hole", printable(range.name));
        const Bytes data = reader.take(range.end - range.begin);
        Entry entry;
        try {
            entry = recordedEntry(range.name, tensorOf(header[range.name], data), metadata);
        } catch (const InputError& error) {
            entry = Entry::unreadable(range.name, error.what());
        }
        append(entries, std::move(entry));
    }
    if (reader.remaining() > 0)
        reject("damaged: {} follow the last tensor", counted(reader.remaining(), "byte"));
    appendRecordedUnreadable(metadata, entries);
    if (hints.metadata != nullptr)
        collectRecordedMetadata(metadata, *hints.metadata);
    return entries;
}

} // namespace ti
