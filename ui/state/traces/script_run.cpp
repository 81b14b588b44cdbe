#include "ui/state/traces/script_run.hpp"

#include "core/base/error.hpp"
#include "core/base/printable.hpp"
#include "ui/jobs/qt_path.hpp"
#include "ui/jobs/qt_text.hpp"

#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QTemporaryDir>

namespace ti::ui {

QString commandText(const Launch& launch) {
    const auto quoted = [](const std::string& word) {
        static const QRegularExpression plain(R"(\A[\w./=:,+@-]+\z)");
        QString text = qs(printable(word));
        return text.contains(plain) ? text : "'" + text.replace("'", R"('\'')") + "'";
    };
    QStringList words{quoted(launch.python), "-m", "tensor_inspector"};
    if (!launch.pythonPath.empty())
        words.prepend("PYTHONPATH=" + quoted(launch.pythonPath));
    for (const std::string& argument : launch.arguments)
        words << quoted(argument);
    return "cd " + quoted(launch.directory) + "\n" + words.join(' ');
}

Bytes traceOfNewRun(const Launch& launch, const Control& control) {
    // Short enough for a cancel to feel immediate.
    constexpr int kTurnMilliseconds = 30;
    constexpr qsizetype kKeptOfErrors = 2000;
    if (!QFileInfo(qs(launch.directory)).isDir())
        reject("{}: the script was run in this folder, which is not on this machine", printable(launch.directory));
    const QTemporaryDir folder;
    const QString output = folder.filePath("again.trace");
    QStringList arguments{"-m", "tensor_inspector", "-o", output};
    for (const std::string& argument : launch.arguments)
        arguments << qs(argument);
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    variables.insert("PYTHONPATH", qs(launch.pythonPath));
    QProcess python;
    python.setProcessEnvironment(variables);
    python.setWorkingDirectory(qs(launch.directory));
    python.setStandardInputFile(QProcess::nullDevice());
    python.setStandardOutputFile(QProcess::nullDevice());
    python.start(qs(launch.python), arguments);
    if (!python.waitForStarted())
        reject("{}: the script was run with this Python, which cannot be started here", printable(launch.python));
    QByteArray errors;
    for (bool ended = false; !ended;) {
        control.throwIfCancelled(); // The process is killed with its object.
        ended = python.waitForFinished(kTurnMilliseconds) || python.state() == QProcess::NotRunning;
        errors = (errors + python.readAllStandardError()).right(kKeptOfErrors);
    }
    if (!QFileInfo::exists(output))
        reject("the script left no trace: {}", errors.trimmed().isEmpty()
                                                   ? "it crashed, or ended with os._exit"
                                                   : printable(errors.trimmed().split('\n').last().toStdString()));
    return InputFile::open(pathOfQs(output), std::numeric_limits<Index>::max(), control.silent()).bytes();
}

} // namespace ti::ui
