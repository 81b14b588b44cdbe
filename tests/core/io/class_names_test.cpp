#include "core/io/class_names.hpp"
#include "tests/support/tensors.hpp"
#include "tests/support/tinspect.hpp"

#include <random>

using namespace ti;
using namespace ti::test;

class ClassNamesTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    std::string contentOf(const QString& name) {
        return m_fixtures.read(m_fixtures.text("make", {name})).toStdString();
    }

    static ClassNames parsed(const QString& name, std::string_view content) {
        const QString extension = name.contains('.') ? name.mid(name.lastIndexOf('.')) : "";
        return parseClassNames(content, namesFormatOf(extension.toStdString(), content));
    }

private slots:
    void aFileGivesTheNamesThatWereWritten_data() { addRows(m_fixtures.call("names")); }

    void aFileGivesTheNamesThatWereWritten() {
        QFETCH(QString, name);
        QJsonObject found;
        for (const auto& [id, className] : parsed(name, contentOf(name)))
            found[QString::number(id)] = QString::fromStdString(className);
        QCOMPARE(found, m_fixtures.call("truth", {name}).toObject());
    }

    void aRefusalGivesItsCause_data() { addRows(m_fixtures.call("refused_names")); }

    void aRefusalGivesItsCause() {
        QFETCH(QString, name);
        const QString message = rejectionOf([&] { return parsed(name, contentOf(name)); });
        QVERIFY2(message.contains(m_fixtures.text("cause", {name})), qPrintable(message));
    }

    void aChangedFileIsReadOrRejected() {
        constexpr std::string_view kMarks = "[]{}'\"\\#:,-\n 0xu";
        std::mt19937 random(1);
        for (const QString& name : stringsOf(m_fixtures.call("names"))) {
            const std::string content = contentOf(name);
            for (std::size_t length = 1; length <= content.size(); ++length) {
                std::string changed = content.substr(0, length);
                changed[random() % length] = kMarks[random() % kMarks.size()];
                rejectionOf([&] { return parsed(name, changed); });
            }
        }
    }
};

QTEST_GUILESS_MAIN(ClassNamesTest)
#include "class_names_test.moc"
