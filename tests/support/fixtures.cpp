#include "tests/support/fixtures.hpp"

#include <QFile>
#include <QJsonDocument>

namespace ti::test {

Fixtures::Fixtures(QString module) : m_module(std::move(module)) {}

Fixtures::~Fixtures() {
    m_python.closeWriteChannel();
    m_python.waitForFinished();
}

QJsonValue Fixtures::call(const QString& function, const QJsonArray& arguments) {
    // Only there to end a hang; the slowest fixture takes a few seconds.
    constexpr int kPatienceMs = 120'000;
    if (m_python.state() == QProcess::NotRunning) {
        m_python.setWorkingDirectory(m_folder.path());
        m_python.setProcessChannelMode(QProcess::ForwardedErrorChannel);
        m_python.start(TI_PYTHON, {"-B", TI_ROOT "/tests/support/serve_fixtures.py", m_module});
    }
    m_python.write(QJsonDocument(QJsonArray{function, arguments}).toJson(QJsonDocument::Compact) + "\n");
    while (!m_python.canReadLine())
        if (!m_python.waitForReadyRead(kPatienceMs))
            qFatal("%s gave no answer: %s", qPrintable(function), qPrintable(m_python.errorString()));
    const QJsonObject answer = QJsonDocument::fromJson(m_python.readLine()).object();
    if (!answer.contains("result"))
        qFatal("%s failed:\n%s", qPrintable(function), qPrintable(answer["error"].toString()));
    return answer["result"];
}

QString Fixtures::text(const QString& function, const QJsonArray& arguments) {
    const QJsonValue result = call(function, arguments);
    if (!result.isString())
        qFatal("%s returned no string or array", qPrintable(function));
    return result.toString();
}

void Fixtures::write(const QString& name, const QByteArray& content) const {
    QFile file(*this / name);
    if (!file.open(QIODevice::WriteOnly) || file.write(content) != content.size())
        qFatal("cannot write %s", qPrintable(name));
}

QByteArray Fixtures::read(const QString& name) const {
    QFile file(*this / name);
    if (!file.open(QIODevice::ReadOnly))
        qFatal("cannot read %s", qPrintable(name));
    return file.readAll();
}

} // namespace ti::test
