#pragma once

#include "core/io/source.hpp"
#include "core/meaning/interpreted_tensor.hpp"

#include <mutex>

namespace ti {

/// The tensors of one source, which belong together as a batch's images, labels and masks do. One is the main one.
/// Members are loaded when asked for, and only the main one is kept, since a checkpoint may hold gigabytes.
/// Any thread may use it.
class Sample {
public:
    /// `key` names the main member; without it, that is the source's default entry.
    explicit Sample(std::shared_ptr<const Source> source, std::optional<std::string> key = {});
    /// With one of the source's entries as the main member, as if it had been named.
    Sample(std::shared_ptr<const Source> source, const Entry& main);

    [[nodiscard]] const Source& source() const { return *m_source; }
    [[nodiscard]] const std::shared_ptr<const Source>& sharedSource() const { return m_source; }
    [[nodiscard]] const Entries& entries() const { return m_source->entries(); }
    [[nodiscard]] const std::optional<std::string>& key() const { return m_key; }
    /// Rejects a key that names no entry.
    [[nodiscard]] const Entry& main() const;

    /// As stored.
    [[nodiscard]] Tensor tensor(const Entry& entry, const Control& control = {}) const;
    /// For a neighbour that the main member can do without. Judging the sample names those that cannot be read.
    [[nodiscard]] std::optional<Tensor> tensorIfReadable(const Entry& entry, const Control& control) const;
    /// `choices` are about the main member, and leave any other as it is inferred.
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
