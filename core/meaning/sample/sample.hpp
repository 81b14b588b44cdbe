#pragma once

#include "core/io/source.hpp"
#include "core/meaning/interpreted_tensor.hpp"

#include <mutex>

namespace ti {

/// The tensors of one source, which belong together as a batch's images, labels and masks do. One of them is the main
/// member. Members are loaded on demand, and only the main member is cached, since a checkpoint may hold gigabytes. The
/// class is thread-safe.
class Sample {
public:
    /// `key` names the main member; without it, that is the source's default entry.
    explicit Sample(std::shared_ptr<const Source> source, std::optional<std::string> key = {});
    /// Makes one of the source's entries the main member, as if a key had named it.
    Sample(std::shared_ptr<const Source> source, const Entry& main);

    [[nodiscard]] const Source& source() const { return *m_source; }
    [[nodiscard]] const std::shared_ptr<const Source>& sharedSource() const { return m_source; }
    [[nodiscard]] const Entries& entries() const { return m_source->entries(); }
    [[nodiscard]] const std::optional<std::string>& key() const { return m_key; }
    /// Rejects a key that names no entry.
    [[nodiscard]] const Entry& main() const;

    /// Loads an entry as it is stored.
    [[nodiscard]] Tensor tensor(const Entry& entry, const Control& control = {}) const;
    /// Loads an optional entry, or returns nothing if it cannot be read. Inspecting the whole sample reports such
    /// entries.
    [[nodiscard]] std::optional<Tensor> tensorIfReadable(const Entry& entry, const Control& control) const;
    /// `choices` apply only to the main member. Any other member is interpreted by inference alone.
    [[nodiscard]] InterpretedTensor member(const Entry& entry, const Choices& choices,
                                           const Control& control = {}) const;

private:
    std::shared_ptr<const Source> m_source;
    std::optional<std::string> m_key;
    const Entry* m_main;
    mutable std::mutex m_mutex;
    mutable std::optional<Tensor> m_mainTensor;
};

} // namespace ti
