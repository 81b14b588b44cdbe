#pragma once

#include "core/base/index.hpp"
#include "core/base/path.hpp"
#include "core/platform/descriptor.hpp"

#include <cstddef>
#include <memory>

namespace ti {

/// A read-only mapping that survives its file being truncated: the lost pages read as zeros instead of ending the
/// program with SIGBUS, and `disturbed` says so.
class Mapping {
public:
    /// Installs the SIGBUS handler that mappings need. A process's signals belong to its main program, so the C++
    /// library never calls it, and reads files whole instead.
    static void enable();
    /// Null before `enable`, and where the file cannot be mapped. The caller then reads it.
    [[nodiscard]] static std::shared_ptr<const Mapping> of(const Path& path);

    Mapping() = default;
    Mapping(const Mapping&) = delete;
    Mapping& operator=(const Mapping&) = delete;
    ~Mapping();

    [[nodiscard]] const std::byte* data() const { return static_cast<const std::byte*>(m_address); }
    [[nodiscard]] Index size() const { return m_size; }
    /// Whether the mapped file has been written to. Replacing or deleting it does not affect the mapping.
    [[nodiscard]] bool disturbed() const;

private:
    Descriptor m_file;
    int m_slot = -1;
    void* m_address = nullptr;
    Index m_size = 0;
    Index m_writtenNanoseconds = 0;
};

} // namespace ti
