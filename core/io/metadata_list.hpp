#pragma once

#include "core/base/index.hpp"
#include "core/io/metadata_value.hpp"

namespace ti {

/// Gathers a file's metadata within bounds. They are only captions, so what is past a bound is dropped, never rejected.
class MetadataList {
public:
    /// Several for each image of the largest batch.
    static constexpr Index kMetadataValues = 20'000;
    /// One for each image of CIFAR or MNIST. A longer list would leave no room for those after it.
    static constexpr Index kValues = 65'536;
    /// A long path, or a caption.
    static constexpr Index kTextBytes = 1024;
    /// For all that is kept, and again for all that is read to find it: some hundredths of a second.
    static constexpr Index kBytes = 8 << 20;

    /// The JSON that makes a file a trace, whole and as it is.
    std::string traceRecord;

    /// Makes its name and texts printable. One with no values is ignored.
    void add(const MetadataValue& aside);
    /// Puts `parent` before the names from position `first` on, as is done to entries.
    void nestUnder(const std::string& parent, Index first);
    /// How many of these bytes may still be inflated or decoded. They are counted as read.
    [[nodiscard]] Index allowReading(Index wanted);
    /// A value that could not be read takes an aside's place, since a million failures would take seconds.
    void countUnreadable() { ++m_unreadable; }

    [[nodiscard]] Index size() const { return std::ssize(m_metadata); }
    [[nodiscard]] bool isFull() const { return size() + m_unreadable >= kMetadataValues || m_keptBytes >= kBytes; }
    [[nodiscard]] std::vector<MetadataValue> take() && { return std::move(m_metadata); }

private:
    std::vector<MetadataValue> m_metadata;
    Index m_unreadable = 0;
    Index m_keptBytes = 0;
    Index m_readBytes = 0;
};

} // namespace ti
