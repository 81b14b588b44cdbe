#pragma once

#include "tests/support/fixtures.hpp"

#include <QTest>

// For tests that use tinspect as a user does. A function that judges returns what is wrong, or an empty string, so that
// QCOMPARE prints the reason.
namespace ti::test {

struct Run {
    int status = 0;
    QString out;
    QString err;

    /// Output that is not one line of JSON ends the test.
    [[nodiscard]] QJsonObject json() const;
    [[nodiscard]] QJsonArray jsonLines() const;
};

/// Runs the built program in the fixtures' folder. A crash or a hang ends the test.
Run tinspect(const Fixtures& fixtures, const QString& arguments, const QByteArray& input = {});

/// Where `actual` departs from `expected`. Objects may have more keys, and fractions agree to six digits.
[[nodiscard]] QString unmet(const QJsonValue& actual, const QJsonValue& expected);
[[nodiscard]] QString missingWords(const QString& text, const QStringList& words);
/// A refusal has exit status 2, no output, and one message that holds the words.
[[nodiscard]] QString flawInRefusal(const Run& run, const QStringList& words);

/// Has the fixture's `make` write the named file, and holds its report and its export against the truth.
/// If `make` gives a `note`, the export must print those words.
[[nodiscard]] QString flawInReading(Fixtures& fixtures, const QString& name);

[[nodiscard]] QStringList stringsOf(const QJsonValue& list);
/// One key's text from each object of a list.
[[nodiscard]] QStringList eachOf(const QJsonValue& objects, const QString& key);
[[nodiscard]] QStringList faultsOf(const QJsonObject& report);
/// Empty if the report has no such finding.
[[nodiscard]] QJsonObject findingOf(const QJsonObject& report, const QString& id);

/// Gives a data-driven test one row for each name, which it fetches as `name`.
void addRows(const QJsonValue& names);

} // namespace ti::test
