#pragma once

#include <QFile>
#include <QJsonArray>
#include <QJsonObject>
#include <QTemporaryDir>

namespace ti::test {

/// A temporary folder, and the Python functions that make inputs in it and work out the expected values.
class Fixtures {
public:
    /// CMake gives each `NAME_test.cpp` its `NAME_fixtures.py` as TI_FIXTURES.
    explicit Fixtures(const QString& module);
    Fixtures(const Fixtures&) = delete;
    Fixtures& operator=(const Fixtures&) = delete;
    ~Fixtures();

    [[nodiscard]] QString operator/(const QString& name) const { return m_folder.filePath(name); }

    /// Calls a function of the module in the folder. An array comes back as the name of a .npy file there.
    /// An exception ends the test.
    QJsonValue call(const QString& function, const QJsonArray& arguments = {});
    /// The same, for a result that is a string or an array's file.
    [[nodiscard]] QString text(const QString& function, const QJsonArray& arguments = {});

    void write(const QString& name, const QByteArray& content) const;
    [[nodiscard]] QByteArray read(const QString& name) const;

private:
    QTemporaryDir m_folder;
    QFile m_channel;
    pid_t m_python = 0;
};

} // namespace ti::test
