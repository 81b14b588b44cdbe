#include "tests/support/fixtures.hpp"

#include <QJsonDocument>

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>

namespace ti::test {

// Not QProcess: it starts its child in this process's memory, which corrupts ThreadSanitizer's state.
Fixtures::Fixtures(const QString& module) {
    qputenv("XDG_CACHE_HOME", (*this / "cache").toUtf8());
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
        qFatal("cannot make a socket pair");
    std::array<std::string, 4> words{TI_PYTHON, "-B", TI_ROOT "/tests/support/serve_fixtures.py", module.toStdString()};
    const std::array<char*, 5> arguments{words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_addchdir_np(&actions, qPrintable(m_folder.path()));
    if (posix_spawn(&m_python, arguments[0], &actions, nullptr, arguments.data(), environ) != 0)
        qFatal("cannot start %s", TI_PYTHON);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (!m_channel.open(ends[0], QIODevice::ReadWrite | QIODevice::Unbuffered, QFile::AutoCloseHandle))
        qFatal("cannot talk to %s", TI_PYTHON);
}

Fixtures::~Fixtures() {
    m_channel.close();
    waitpid(m_python, nullptr, 0);
}

QJsonValue Fixtures::call(const QString& function, const QJsonArray& arguments) {
    m_channel.write(QJsonDocument(QJsonArray{function, arguments}).toJson(QJsonDocument::Compact) + "\n");
    const QJsonObject answer = QJsonDocument::fromJson(m_channel.readLine()).object();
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
