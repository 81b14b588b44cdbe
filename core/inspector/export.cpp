#include "core/base/error.hpp"
#include "core/base/text.hpp"
#include "core/inspector/inspector.hpp"
#include "core/io/containers/npy.hpp"
#include "core/io/files/output_file.hpp"
#include "core/report/html/html.hpp"
#include "core/rules/file/contract_file.hpp"

namespace ti {

bool Inspector::isStandardOutput(const Path& path) {
    return OutputFile::isStandardOutput(path);
}

void Inspector::write(const Path& path, const Sources& sources, const std::function<void(OutputFile&)>& fill) const {
    OutputFile file(path, m_inputs);
    guard(sources, [&] { fill(file); });
    m_control.throwIfCancelled();
    file.commit();
}

Tensor Inspector::saveNpy(const Path& path, const Sample& sample, const Choices& choices) const {
    Tensor saved;
    write(path, {sample.sharedSource()}, [&](OutputFile& file) {
        saved = sample.member(sample.main(), choices.otherMemoryOrder ? choices : Choices{}, m_control).tensor;
        writeNpy(saved, file, m_control);
    });
    return saved;
}

void Inspector::saveHtml(const Path& path, const Examined& examined, const std::string& name, Index item,
                         const Predictions& predictions) const {
    save(path, examined.sources(),
         [&] { return reportHtml(*examined.inspection, name, item, m_control, predictions); });
}

void Inspector::saveHtml(const Path& path, const Compared& compared, const std::string& nameA, const std::string& nameB,
                         const Predictions& predictions) const {
    save(path, compared.sources,
         [&] { return comparisonHtml(*compared.comparison, nameA, nameB, m_control, predictions); });
}

void Inspector::save(const Path& path, const Sources& sources, const std::function<std::string()>& content) const {
    write(path, sources, [&](OutputFile& file) { file.write(content(), m_control); });
}

void Inspector::saveContract(const Path& path, const Contract& contract) const {
    save(path, {}, [&] { return contractJson(contract); });
}

void Inspector::replaceContract(const Path& path, const Contract& contract) const {
    if (std::filesystem::exists(path))
        naming(printable(textOf(path)) + " is not a contract, and is kept",
               [&] { return parseContract(InputFile::open(path).bytes().text()); });
    saveContract(path, contract);
}

} // namespace ti
