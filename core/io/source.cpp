#include "core/io/source.hpp"

#include "core/base/english.hpp"
#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "core/base/strings.hpp"
#include "core/base/user_options.hpp"
#include "core/io/default_entry.hpp"
#include "core/io/dumps/dump_guess.hpp"
#include "core/io/formats.hpp"
#include "core/io/metadata_list.hpp"
#include "core/io/unsupported_formats.hpp"

#include <algorithm>

namespace ti {

Source Source::open(const Path& path, const OpenOptions& options, const Control& control) {
    const InputFile file =
        naming(printable(textOf(path)), [&] { return InputFile::open(path, options.copyUpTo, control); });
    return ofFile(file, path, options, control);
}

Source Source::ofFile(const InputFile& file, const Path& path, const OpenOptions& options, const Control& control) {
    const std::string name = printable(textOf(path));
    return naming(name, [&] {
        try {
            return Source(file, name, extensionOf(path), options, control);
        } catch (const InputError&) {
            file.requireUndisturbed(); // It may only look damaged because it is being rewritten.
            throw;
        }
    });
}

Source Source::ofTensor(const Tensor& tensor, const std::string& name) {
    return {Entries{Entry::of("", tensor)}, printable(name)};
}

Source Source::ofParts(std::span<const Source> parts) {
    Entries entries;
    for (const Source& part : parts)
        entries.insert(entries.end(), part.m_entries.begin(), part.m_entries.end());
    return {std::move(entries), parts.front().m_name};
}

Source Source::ofArrays(const LiveArrays& live, const std::string& name) {
    return naming(printable(name), [&] {
        MetadataList metadata;
        Source source(listLiveArrays(live, metadata), printable(name));
        source.m_traceRecord = std::move(metadata.traceRecord);
        if (source.m_entries.empty() && !source.isTrace())
            reject("there are no arrays");
        source.m_metadata = std::move(metadata).take();
        return source;
    });
}

Source::Source(Entries entries, std::string name)
    : m_file(Bytes()), m_name(std::move(name)), m_entries(std::move(entries)) {
    indexNames();
}

Source::Source(InputFile file, std::string name, std::string_view extension, const OpenOptions& options,
               const Control& control)
    : m_file(std::move(file)), m_name(std::move(name)) {
    const Bytes& bytes = m_file.bytes();
    if (bytes.size() == 0 && extension == ".trace")
        reject("the trace is empty, because its script is still running, was killed or has crashed");
    rejectNonTensorFormats(bytes);
    const Format* format = options.dump.offset > 0 ? nullptr : formatOfContent(bytes);
    if (format == nullptr && !options.dump.isStated())
        rejectUnreadFormats(bytes);
    const bool isStatedDump = options.dump.dtype || options.dump.yuv || options.dump.forced;
    if (format == nullptr && (isStatedDump || isDumpExtension(extension))) {
        readAsDump(extension, options);
        return;
    }
    if (format == nullptr) {
        rejectUnreadFormats(bytes);
        format = formatOfExtension(extension);
        if (extension == ".py")
            reject("a Python script; to trace it, run 'python -m tensor_inspector' with the script and its arguments");
        if (format == nullptr)
            reject("not a format that is read; for a headerless dump, state its dtype and shape with {}",
                   optionText(UserOption::Dump));
        // An ONNX tensor has no magic number, so its own parser gives the better error message.
        if (extension != ".pb")
            reject("damaged, or not what its name says: it does not start like any {}", format->name);
    }
    m_formatName = format->name;
    m_holdsImages = format->content == Format::Content::Images;
    MetadataList metadata;
    m_entries = format->list(bytes, {options.dump.dtype, control, &metadata});
    m_traceRecord = std::move(metadata.traceRecord);
    m_metadata = std::move(metadata).take();
    if (m_entries.empty() && !isTrace())
        reject("there are no tensors in this {}", format->name);
    noteIgnored(options.dump);
    indexNames();
}

void Source::noteIgnored(const DumpSpec& stated) {
    for (Entry& entry : m_entries) {
        std::vector<std::string> ignored;
        if (stated.yuv || (stated.dtype && stated.dtype != entry.dtype))
            ignored.emplace_back("dtype");
        if (!stated.shape.empty() && stated.shape != entry.shape)
            ignored.emplace_back("shape");
        if (!ignored.empty())
            entry.addNote(fmt::format("The stated {} {} ignored, because this {} states its own dtype and shape.",
                                      listed(ignored), ignored.size() == 1 ? "is" : "are", m_formatName));
    }
}

void Source::indexNames() {
    m_byName = countingUp(std::ssize(m_entries));
    // Stable, so that of two entries with one name the first is found.
    std::ranges::stable_sort(m_byName, {}, [this](Index at) { return std::string_view(m_entries[at].name); });
}

void Source::readAsDump(std::string_view extension, const OpenOptions& options) {
    const Bytes& bytes = m_file.bytes();
    DumpSpec spec = options.dump;
    if (!spec.yuv && !spec.dtype && extension != ".yuv")
        spec.yuv = findYuvFormat(extension.substr(std::min<std::size_t>(extension.size(), 1)));
    const std::optional<ShapeHint>& shapeHint = options.shapeHint;
    const bool borrowed =
        shapeHint && !spec.yuv && spec.shape.empty() &&
        byteCount(spec.dtype.value_or(shapeHint->dtype), shapeHint->shape) == bytes.size() - spec.offset;
    if (borrowed) {
        spec.dtype = spec.dtype.value_or(shapeHint->dtype);
        spec.shape = shapeHint->shape;
    }
    const bool guessed = !spec.isComplete();
    m_dumpReadings = guessed ? guessDump(bytes, spec, extension == ".yuv" || spec.fullRange) : std::vector{spec};
    Tensor tensor = readDump(bytes, m_dumpReadings.front());
    tensor.guessed = guessed;
    if (guessed)
        tensor.notes.insert(tensor.notes.begin(),
                            "The file has no header: its dtype and shape are a guess from the bytes. "
                            "State them with " +
                                optionText(UserOption::Dump) + ".");
    if (m_dumpReadings.front().fullRange && !spec.fullRange)
        tensor.notes.emplace_back("Full range is a guess too, because the luma leaves 16..235.");
    if (borrowed)
        tensor.notes.emplace_back("The file has no header: it is read with the other tensor's dtype and shape.");
    m_formatName = "headerless dump";
    m_entries = {Entry::of("", tensor)};
    indexNames();
}

const Entry* Source::find(std::string_view key) const {
    const auto nameAt = [this](Index at) { return std::string_view(m_entries[at].name); };
    const auto found = std::ranges::lower_bound(m_byName, key, {}, nameAt);
    return found != m_byName.end() && nameAt(*found) == key ? &m_entries[*found] : nullptr;
}

bool Source::isMetadata(const Entry& entry) const {
    return !entry.problem.empty() && std::ranges::count(m_metadata, entry.name, &MetadataValue::name) > 0;
}

const Entry* Source::siblingOf(const Entry& entry, std::string_view ending, std::string_view other) const {
    if (!entry.name.ends_with(ending))
        return nullptr;
    const Entry* sibling = find(entry.name.substr(0, entry.name.size() - ending.size()) + std::string(other));
    return sibling != nullptr && sibling->problem.empty() ? sibling : nullptr;
}

const Entry& Source::choose(const std::optional<std::string>& key) const {
    if (m_entries.empty())
        reject("{}: this trace holds no image", m_name);
    // An image's further pages are often previews or masks of any size, so its first one is the image.
    if (!key && m_holdsImages && m_entries.front().problem.empty())
        return m_entries.front();
    if (!key)
        return defaultEntry(m_entries);
    if (const Entry* entry = find(*key))
        return *entry;
    constexpr std::size_t kMostNamed = 10;
    std::vector<std::string> names;
    for (const Entry& entry : std::span(m_entries).first(std::min(m_entries.size(), kMostNamed)))
        names.push_back(entry.name.empty() ? "one unnamed tensor" : "'" + entry.name + "'");
    reject("{}: no entry '{}'; it has {}{}", m_name, printable(*key), joined(names),
           m_entries.size() > kMostNamed ? fmt::format(" and {} more", m_entries.size() - kMostNamed) : "");
}

Tensor Source::load(const Entry& entry, const Control& control) const {
    return naming(entry.name.empty() ? m_name : fmt::format("{}: entry '{}'", m_name, entry.name),
                  [&] { return entry.load(control); });
}

void Source::requireUndisturbed() const {
    naming(m_name, [this] { m_file.requireUndisturbed(); });
}

} // namespace ti
