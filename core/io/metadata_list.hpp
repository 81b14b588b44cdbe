#pragma once

#include "core/base/index.hpp"
#include "core/io/metadata_value.hpp"

namespace ti {

/// Collects a file's metadata, up to fixed limits. Metadata only serve as captions, so anything over a limit is dropped
/// and never causes an error.
class MetadataList {
public:
    /// The most values in a file, which allows several for each image of the largest batch.
    static constexpr Index kMostValues = 20'000;
    /// The most items in one list, which allows one for each image of CIFAR or MNIST. A longer list would leave no room
    /// for later lists.
    static constexpr Index kMostListItems = 65'536;
    /// The longest string, which is enough for a long path or a caption.
    static constexpr Index kTextBytes = 1024;
    /// The limit on the bytes kept, and separately on the bytes read to find them. Reading this much takes some
    /// hundredths of a second.
    static constexpr Index kBytes = 8 << 20;

    /// If the file is a trace, its JSON record, complete and unmodified.
    std::string traceRecord;

    /// Adds a value, with its name and texts made safe to print. An empty value is ignored.
    void add(const MetadataValue& value);
    /// Prefixes `parent` to the names of the values from position `first` on, in the same way as for nested entries.
    void nestUnder(const std::string& parent, Index first);
    /// Returns how many of the `wanted` bytes may still be inflated or decoded, and counts them as read.
    [[nodiscard]] Index allowReading(Index wanted);
    /// An unreadable value counts towards the limit on values, since a million failures would take seconds.
    void countUnreadable() { ++m_unreadable; }

    [[nodiscard]] Index size() const { return std::ssize(m_metadata); }
    [[nodiscard]] bool isFull() const { return size() + m_unreadable >= kMostValues || m_keptBytes >= kBytes; }
    [[nodiscard]] std::vector<MetadataValue> take() && { return std::move(m_metadata); }

private:
    std::vector<MetadataValue> m_metadata;
    Index m_unreadable = 0;
    Index m_keptBytes = 0;
    Index m_readBytes = 0;
};

} // namespace ti
