#pragma once

#include "core/diagnose/inspection.hpp"
#include "core/io/source.hpp"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

namespace ti::test {

/// A folder in which Python makes the inputs and works out the expected values.
class Scratch {
public:
    [[nodiscard]] QString operator/(const QString& name) const { return m_folder.filePath(name); }

    /// With NumPy, Pillow and all of pipelines.py imported. Returns what it printed; a failure ends the test.
    QString python(const QString& code) const {
        QProcess process;
        process.setWorkingDirectory(m_folder.path());
        process.start(
            TI_PYTHON,
            {"-B", "-c", "import sys; sys.path.insert(0, '" TI_ROOT "/tests/data')\nfrom pipelines import *\n" + code});
        if (!process.waitForFinished(120'000) || process.exitCode() != 0 ||
            process.exitStatus() != QProcess::NormalExit)
            qFatal("%s\n%s", qPrintable(code), process.readAllStandardError().constData());
        return QString::fromUtf8(process.readAllStandardOutput()).trimmed();
    }

    void write(const QString& name, const QByteArray& content) const {
        QFile file(*this / name);
        if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
            qFatal("cannot write %s", qPrintable(name));
    }

    [[nodiscard]] Source open(const QString& name, const OpenOptions& options = {}) const {
        return Source::open((*this / name).toStdString(), options);
    }

    [[nodiscard]] Tensor load(const QString& name, const OpenOptions& options = {}) const {
        const Source source = open(name, options);
        return source.load(source.choose());
    }

    /// The value of a NumPy expression.
    [[nodiscard]] Tensor tensor(const QString& expression) const {
        python("np.save('made.npy', " + expression + ")");
        return load("made.npy", {.copyUpTo = 1 << 30});
    }

private:
    QTemporaryDir m_folder;
};

inline std::vector<double> valuesOf(const Tensor& tensor) {
    std::vector<double> values(tensor.size());
    for (Index at = 0; at < tensor.size(); ++at)
        values[at] = tensor.at(unravel(at, tensor.shape));
    return values;
}

/// The message with which `work` rejects its input; empty if it does not.
template <class Work>
QString rejectionOf(const Work& work) {
    try {
        static_cast<void>(work());
        return {};
    } catch (const std::exception& error) {
        return error.what();
    }
}

inline QString faultsOf(const Inspection& inspection) {
    QStringList ids;
    for (const Finding& finding : inspection.findings)
        if (finding.isFault())
            ids << finding.id.c_str();
    return ids.join(' ');
}

} // namespace ti::test
