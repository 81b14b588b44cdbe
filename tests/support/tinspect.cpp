#include "tests/support/tinspect.hpp"

#include <QJsonDocument>

#include <QProcess>
#include <cmath>

namespace ti::test {
namespace {

QString shown(const QJsonValue& value) {
    if (value.isUndefined())
        return "nothing";
    const QByteArray list = QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact);
    return QString::fromUtf8(list.mid(1, list.size() - 2));
}

bool sameScalar(const QJsonValue& actual, const QJsonValue& expected) {
    if (!actual.isDouble() || !expected.isDouble())
        return actual == expected;
    return std::abs(actual.toDouble() - expected.toDouble()) <= 1e-6 * std::abs(expected.toDouble()) + 1e-9;
}

QStringList departures(const QJsonValue& actual, const QJsonValue& expected, const QString& path) {
    QStringList found;
    if (actual.isObject() && expected.isObject()) {
        for (const QString& key : expected.toObject().keys())
            found << departures(actual[key], expected[key], path + "." + key);
    } else if (actual.isArray() && expected.isArray() && actual.toArray().size() == expected.toArray().size()) {
        for (qsizetype at = 0; at < expected.toArray().size(); ++at)
            found << departures(actual[at], expected[at], path + "." + QString::number(at));
    } else if (!sameScalar(actual, expected)) {
        found << QString("%1 should be %2, and is %3").arg(path, shown(expected), shown(actual));
    }
    return found;
}

} // namespace

QJsonObject Run::json() const {
    const QJsonArray lines = jsonLines();
    if (lines.size() != 1)
        qFatal("expected one line of JSON, and got:\n%s%s", qPrintable(out), qPrintable(err));
    return lines[0].toObject();
}

QJsonArray Run::jsonLines() const {
    QJsonArray lines;
    for (const QString& line : out.split('\n', Qt::SkipEmptyParts)) {
        const QJsonDocument document = QJsonDocument::fromJson(line.toUtf8());
        if (!document.isObject())
            qFatal("not a JSON object: %s", qPrintable(line));
        lines.append(document.object());
    }
    return lines;
}

Run tinspect(const Fixtures& fixtures, const QString& arguments, const QByteArray& input) {
    // Only there to end a hang.
    constexpr int kPatienceMs = 120'000;
    QProcess process;
    process.setWorkingDirectory(fixtures / ".");
    process.start(TI_BUILD "/bin/tinspect", QProcess::splitCommand(arguments));
    process.write(input);
    process.closeWriteChannel();
    if (!process.waitForFinished(kPatienceMs) || process.exitStatus() != QProcess::NormalExit)
        qFatal("tinspect %s: %s\n%s", qPrintable(arguments), qPrintable(process.errorString()),
               process.readAllStandardError().constData());
    return {process.exitCode(), QString::fromUtf8(process.readAllStandardOutput()),
            QString::fromUtf8(process.readAllStandardError())};
}

QString unmet(const QJsonValue& actual, const QJsonValue& expected) {
    // A mistyped key of a case must not pass for a case that expects nothing.
    if (expected.isUndefined() || expected == QJsonObject())
        return "nothing is expected";
    return departures(actual, expected, "").join("; ");
}

QString missingWords(const QString& text, const QStringList& words) {
    if (words.isEmpty())
        return "no words are expected";
    for (const QString& word : words)
        if (!text.contains(word))
            return QString("'%1' is not in: %2").arg(word, text);
    return {};
}

QString flawInRefusal(const Run& run, const QStringList& words) {
    if (run.status != 2)
        return QString("the exit status is %1: %2%3").arg(run.status).arg(run.err, run.out);
    if (!run.out.isEmpty())
        return "there is output: " + run.out;
    if (run.err.count('\n') != 1)
        return "the message is not one line: " + run.err;
    return missingWords(run.err, words);
}

QString flawInReading(Fixtures& fixtures, const QString& name) {
    const QJsonValue made = fixtures.call("make", {name});
    const QString arguments = made["arguments"].toString();
    const Run run = tinspect(fixtures, "export -o read.npy " + arguments);
    if (run.status != 0)
        return run.err;
    if (const QString note = made["note"].toString(); !run.out.contains(note))
        return missingWords(run.out, {note});
    return unmet(tinspect(fixtures, "report --json " + arguments).json(), made["report"]) +
           fixtures.text("difference_of_export", {name, "read.npy"});
}

QStringList stringsOf(const QJsonValue& list) {
    return list.toVariant().toStringList();
}

QStringList eachOf(const QJsonValue& objects, const QString& key) {
    if (!objects.isArray())
        qFatal("expected a list of objects, and got %s", qPrintable(shown(objects)));
    QStringList texts;
    for (const auto& object : objects.toArray())
        texts << object.toObject().value(key).toString();
    return texts;
}

QStringList faultsOf(const QJsonObject& report) {
    const QStringList ids = eachOf(report["findings"], "id");
    const QStringList severities = eachOf(report["findings"], "severity");
    QStringList faults;
    for (qsizetype at = 0; at < ids.size(); ++at)
        if (severities[at] == "fault")
            faults << ids[at];
    return faults;
}

QJsonObject findingOf(const QJsonObject& report, const QString& id) {
    const qsizetype at = eachOf(report["findings"], "id").indexOf(id);
    return report["findings"][at].toObject();
}

void addRows(const QJsonValue& names) {
    if (stringsOf(names).isEmpty())
        qFatal("the table has no cases");
    QTest::addColumn<QString>("name");
    for (const QString& name : stringsOf(names))
        QTest::newRow(qPrintable(name)) << name;
}

} // namespace ti::test
