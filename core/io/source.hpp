#pragma once

#include "core/base/control.hpp"
#include "core/io/dumps/dump.hpp"
#include "core/io/entry.hpp"
#include "core/io/files/input_file.hpp"
#include "core/io/live_arrays.hpp"
#include "core/io/metadata_value.hpp"

namespace ti {

/// The dtype and shape of another tensor, which a headerless dump takes if its size fits.
struct ShapeHint {
    DType dtype;
    Shape shape;
};

struct OpenOptions {
    DumpSpec dump;
    std::optional<ShapeHint> shapeHint;
    Index copyUpTo = 0;      ///< See `InputFile::open`.
    bool namesEntry = false; ///< The user asks for one entry, so a trace or a checkpoint is just a file of tensors.
};

/// An open file and the tensors in it. Every rejection names the file.
class Source {
public:
    [[nodiscard]] static Source open(const Path& path, const OpenOptions& options = {}, const Control& control = {});
    /// For a file that is open already, or for pasted or sent data. `path` gives the name and the extension.
    [[nodiscard]] static Source ofFile(const InputFile& file, const Path& path, const OpenOptions& options = {},
                                       const Control& control = {});
    [[nodiscard]] static Source ofTensor(const Tensor& tensor, const std::string& name);
    [[nodiscard]] static Source ofEntries(Entries entries, const std::string& name) {
        return {std::move(entries), name};
    }
    /// Joins several sources, such as a checkpoint's shards. The caller must still check each part for changes.
    [[nodiscard]] static Source ofParts(std::span<const Source> parts);
    [[nodiscard]] static Source ofArrays(const LiveArrays& live, const std::string& name);

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] const std::string& formatName() const { return m_formatName; }
    [[nodiscard]] const InputFile& file() const { return m_file; }
    [[nodiscard]] const Entries& entries() const { return m_entries; }
    [[nodiscard]] const std::vector<MetadataValue>& metadata() const { return m_metadata; }
    /// Whether it is an image file, whose entries are pages or frames and form no sample.
    [[nodiscard]] bool holdsImages() const { return m_holdsImages; }
    /// Whether its entries are the steps of a trace. Such a source may have none.
    [[nodiscard]] bool isTrace() const { return !m_traceRecord.empty(); }
    [[nodiscard]] const std::string& traceRecord() const { return m_traceRecord; }
    /// For a headerless dump: the reading in use, followed by the other likely readings.
    [[nodiscard]] const std::vector<DumpSpec>& dumpReadings() const { return m_dumpReadings; }
    [[nodiscard]] bool isDump() const { return !m_dumpReadings.empty(); }

    [[nodiscard]] const Entry* find(std::string_view key) const;
    /// Whether the entry holds strings, such as file names. It has been read as metadata, and is no tensor.
    [[nodiscard]] bool isMetadata(const Entry& entry) const;
    /// The readable entry with this entry's name, but with the suffix `ending` replaced by `other`; null if none.
    [[nodiscard]] const Entry* siblingOf(const Entry& entry, std::string_view ending, std::string_view other) const;
    /// The named entry, or by default an image file's first and a container's `defaultEntry`.
    [[nodiscard]] const Entry& choose(const std::optional<std::string>& key = {}) const;
    [[nodiscard]] Tensor load(const Entry& entry, const Control& control = {}) const;
    /// For `Inspector`, once the data has been read: rejects results from a file that was rewritten meanwhile.
    void requireUndisturbed() const;

private:
    Source(InputFile file, std::string name, std::string_view extension, const OpenOptions& options,
           const Control& control);
    Source(Entries entries, std::string name);
    void readAsDump(std::string_view extension, const OpenOptions& options);
    void noteIgnored(const DumpSpec& stated);
    void indexNames();

    InputFile m_file;
    std::string m_name;
    std::string m_formatName;
    bool m_holdsImages = false;
    Entries m_entries;
    std::vector<MetadataValue> m_metadata;
    std::string m_traceRecord;
    std::vector<Index> m_byName; ///< Positions in `m_entries`, sorted by name.
    std::vector<DumpSpec> m_dumpReadings;
};

} // namespace ti
