#include "core/meaning/sample/sample.hpp"

#include "core/base/error.hpp"

namespace ti {

Sample::Sample(std::shared_ptr<const Source> source, std::optional<std::string> key)
    : m_source(std::move(source)), m_key(std::move(key)), m_main(m_key ? m_source->find(*m_key) : &m_source->choose()) {
}

Sample::Sample(std::shared_ptr<const Source> source, const Entry& main)
    : m_source(std::move(source)), m_key(main.name), m_main(&main) {}

const Entry& Sample::main() const {
    return m_main != nullptr ? *m_main : m_source->choose(m_key);
}

Tensor Sample::tensor(const Entry& entry, const Control& control) const {
    if (&entry != m_main)
        return m_source->load(entry, control);
    const std::scoped_lock lock(m_mutex);
    if (!m_mainTensor)
        m_mainTensor = m_source->load(entry, control);
    return *m_mainTensor;
}

std::optional<Tensor> Sample::tensorIfReadable(const Entry& entry, const Control& control) const {
    try {
        return tensor(entry, control);
    } catch (const InputError&) {
        return std::nullopt;
    }
}

InterpretedTensor Sample::member(const Entry& entry, const Choices& choices, const Control& control) const {
    const Tensor stored = tensor(entry, control);
    return naming(m_source->name(),
                  [&] { return InterpretedTensor::of(stored, &entry == m_main ? choices : Choices{}); });
}

} // namespace ti
