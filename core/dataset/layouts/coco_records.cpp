#include "core/dataset/layouts/coco_records.hpp"

#include "core/base/limits.hpp"
#include "core/base/number_text.hpp"
#include "core/base/strings.hpp"
#include "core/io/files/input_file.hpp"
#include "core/stats/moments.hpp"

#include <fmt/core.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>

namespace ti {
namespace {

// RapidJSON chooses the names of these methods, and finds them without virtual calls.
// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

/// A file as RapidJSON's stream, which also counts its lines and reports progress.
class JsonStream {
public:
    using Ch = char;

    JsonStream(Path path, Control control)
        : m_path(std::move(path)), m_size(FileStamp::of(m_path).size), m_control(std::move(control)) {
        refill();
        if (m_block.starts_with("\xEF\xBB\xBF"))
            m_at = 3;
    }

    [[nodiscard]] char Peek() const { return m_block[m_at]; }
    char Take() {
        const char taken = Peek();
        m_line += taken == '\n' ? 1 : 0;
        if (++m_at >= m_block.size())
            refill();
        return taken;
    }
    [[nodiscard]] std::size_t Tell() const { return m_start + m_at; }
    // These are only for parsing in place.
    static char* PutBegin() { return nullptr; }
    static void Put(char /*unused*/) {}
    static std::size_t PutEnd(char* /*unused*/) { return 0; }

    [[nodiscard]] Index line() const { return m_line; }

private:
    void refill() {
        constexpr Index kBlockBytes = 1 << 20;
        m_start += std::ssize(m_block);
        m_control.checkpoint(m_start, std::max<Index>(m_size, 1));
        m_block = partOfFile(m_path, m_start, kBlockBytes);
        m_at = 0;
    }

    Path m_path;
    Index m_size;
    Control m_control;
    std::string m_block;
    std::size_t m_at = 0;
    Index m_start = 0;
    Index m_line = 1;
};

class RecordBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, RecordBuilder> {
public:
    RecordBuilder(const JsonStream& stream, const std::function<void(std::string_view)>& takeList,
                  const std::function<void(const CocoRecord&)>& take)
        : m_stream(stream), m_takeList(takeList), m_take(take) {}

    bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
        if (m_depth <= kInField)
            m_keys[m_depth].assign(text, length);
        if (m_depth == kInRecord)
            m_part = m_keys[m_depth] == "bbox"           ? Part::Box
                     : m_keys[m_depth] == "segmentation" ? Part::Polygon
                                                         : Part::Other;
        if (m_depth == kInField && m_keys[kInRecord] == "segmentation")
            m_part = m_keys[m_depth] == "size"     ? Part::MaskSize
                     : m_keys[m_depth] == "counts" ? Part::Runs
                                                   : Part::Other;
        return true;
    }
    bool StartObject() {
        if (++m_depth == kInRecord)
            m_record = {.line = m_stream.line()};
        return m_depth < limits::kNesting;
    }
    bool EndObject(rapidjson::SizeType /*members*/) {
        if (m_depth-- == kInRecord && m_isInList)
            m_take(m_record);
        return true;
    }
    bool StartArray() {
        if (++m_depth == kInList) {
            m_isInList = true;
            m_takeList(m_keys[kInFile]);
        }
        if (m_depth == kInField && m_part == Part::Box)
            m_record.box.emplace();
        return m_depth < limits::kNesting;
    }
    bool EndArray(rapidjson::SizeType /*elements*/) {
        m_record.hasOddPolygon |= m_x.has_value();
        m_x.reset();
        if (m_depth-- == kInList)
            m_isInList = false;
        return true;
    }
    bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
        if (m_depth == kInRecord)
            m_record.fields[m_keys[m_depth]].assign(text, length);
        else if (m_depth == kInField && m_part == Part::Runs)
            m_record.packedRuns.assign(text, length);
        else
            return Default();
        return true;
    }
    bool Int(int value) { return Int64(value); }
    bool Uint(unsigned value) { return Int64(value); }
    bool Uint64(std::uint64_t value) { return Int64(static_cast<std::int64_t>(value)); }
    bool Bool(bool value) { return Int64(value ? 1 : 0); }
    bool Int64(std::int64_t value) {
        if (m_depth == kInRecord)
            m_record.fields[m_keys[m_depth]] = std::to_string(value);
        else
            addNumber(static_cast<double>(value));
        return true;
    }
    bool Double(double value) {
        if (m_depth == kInRecord)
            m_record.fields[m_keys[m_depth]] = numberText(value);
        else
            addNumber(value);
        return true;
    }
    bool Default() {
        if (m_part == Part::Box)
            addNumber(kNaN);
        return true;
    }

    // NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

private:
    enum class Part : std::uint8_t { Other, Box, Polygon, MaskSize, Runs };
    static constexpr int kInFile = 1;
    static constexpr int kInList = 2;
    static constexpr int kInRecord = 3;
    static constexpr int kInField = 4;

    void addNumber(double value) {
        if (m_depth < kInField)
            return;
        switch (m_part) {
        case Part::Other: return;
        case Part::Box: return m_record.box ? m_record.box->push_back(value) : void();
        case Part::MaskSize: return m_record.maskSize.push_back(value);
        case Part::Runs: return m_record.runs.push_back(value);
        case Part::Polygon: return addCoordinate(value);
        }
    }

    void addCoordinate(double value) {
        if (!m_x) {
            m_x = value;
            return;
        }
        const double x = *m_x;
        m_x.reset();
        const Corners known = m_record.polygonBounds.value_or(Corners{x, value, x, value});
        m_record.polygonBounds = {std::min(known.left, x), std::min(known.top, value), std::max(known.right, x),
                                  std::max(known.bottom, value)};
    }

    const JsonStream& m_stream;
    const std::function<void(std::string_view)>& m_takeList;
    const std::function<void(const CocoRecord&)>& m_take;
    int m_depth = 0;
    bool m_isInList = false;
    std::array<std::string, kInField + 1> m_keys;
    Part m_part = Part::Other;
    std::optional<double> m_x; ///< Of a polygon's corner, until its y follows.
    CocoRecord m_record;
};

} // namespace

std::string_view CocoRecord::text(std::string_view name) const {
    const auto found = fields.find(name);
    return found == fields.end() ? std::string_view() : found->second;
}

std::optional<JsonDamage> forEachCocoRecord(const Path& path, const std::function<void(std::string_view)>& takeList,
                                            const std::function<void(const CocoRecord&)>& take,
                                            const Control& control) {
    JsonStream stream(path, control);
    RecordBuilder builder(stream, takeList, take);
    // Python's json module writes NaN, which JSON does not have.
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<rapidjson::kParseNanAndInfFlag>(stream, builder);
    if (!result.IsError())
        return std::nullopt;
    if (stream.Peek() == '\0')
        return JsonDamage{stream.line(), "not valid JSON: the file is cut short"};
    std::string cause = lowered(rapidjson::GetParseError_En(result.Code()));
    cause.pop_back();
    return JsonDamage{stream.line(), fmt::format("not valid JSON at byte {}: {}", result.Offset(), cause)};
}

} // namespace ti
