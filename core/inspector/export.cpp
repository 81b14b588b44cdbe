#include "core/inspector/inspector.hpp"
#include "core/io/containers/npy.hpp"
#include "core/io/files/output_file.hpp"
#include "core/report/html/html.hpp"
#include "core/rules/file/contract_file.hpp"

namespace ti {

bool Inspector::isStandardOutput(const Path& path) {
    return OutputFile::isStandardOutput(path);
}

void Inspector::write(const Path& path, OutputKind kind, const Sources& sources,
                      const std::function<void(OutputFile&)>& fill) const {
    OutputFile file(path, kind, m_inputs);
    guard(sources, [&] { fill(file); });
    m_control.throwIfCancelled();
    file.commit();
}

Tensor Inspector::saveNpy(const Path& path, const Sample& sample, const Choices& choices) const {
    Tensor saved;
    write(path, OutputKind::Npy, {sample.sharedSource()}, [&](OutputFile& file) {
        saved = sample.member(sample.main(), choices.otherMemoryOrder ? choices : Choices{}, m_control).tensor;
        const NpyParts parts = npyPartsOf(saved);
        file.write(parts.header);
        file.write(parts.data.text(), m_control);
    });
    return saved;
}

Bytes Inspector::npyOf(const Tensor& tensor) {
    NpyParts parts = npyPartsOf(tensor);
    return Bytes::owning(std::move(parts.header.append(parts.data.text())));
}

void Inspector::saveHtml(const Path& path, const InspectedSample& inspected, const std::string& name, Index item,
                         const Predictions& predictions) const {
    save(path, OutputKind::Page, inspected.sources(),
         [&] { return reportHtml(*inspected.inspection, name, item, m_control, predictions); });
}

void Inspector::saveHtml(const Path& path, const Compared& compared, const std::string& nameA, const std::string& nameB,
                         const Predictions& predictions) const {
    save(path, OutputKind::Page, compared.sources,
         [&] { return comparisonHtml(*compared.comparison, nameA, nameB, m_control, predictions); });
}

void Inspector::save(const Path& path, OutputKind kind, const Sources& sources,
                     const std::function<std::string()>& content) const {
    write(path, kind, sources, [&](OutputFile& file) {
        file.write(kind == OutputKind::Image ? markedAsOurs(content()) : content(), m_control);
    });
}

void Inspector::save(const Path& path, OutputKind kind, std::span<const std::string_view> parts) const {
    write(path, kind, {}, [&](OutputFile& file) {
        for (const std::string_view part : parts)
            file.write(part, m_control);
    });
}

void Inspector::saveContract(const Path& path, const Contract& contract) const {
    save(path, OutputKind::Contract, {}, [&] { return contractJson(contract); });
}

void Inspector::requireWritable(const Path& path, OutputKind kind) const {
    const OutputFile neverCommitted(path, kind, m_inputs);
}

} // namespace ti
