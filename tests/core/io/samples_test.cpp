#include "core/io/source.hpp"
#include "tests/support/tinspect.hpp"

using namespace ti;
using namespace ti::test;

/// What a file says beside its tensors' values, and which of them is the default.
class SamplesTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

    Source sourceOf(const QJsonValue& file) const { return Source::open((m_fixtures / file.toString()).toStdString()); }

    static QJsonObject metadataOf(const Source& source) {
        QJsonObject metadata;
        for (const MetadataValue& aside : source.metadata()) {
            QJsonArray values;
            for (const std::string& text : aside.texts)
                values.append(QString::fromStdString(text));
            for (const double number : aside.numbers)
                values.append(number);
            metadata[QString::fromStdString(aside.name)] = values;
        }
        return metadata;
    }

    static QJsonObject byEntry(const Source& source, std::string Entry::*field) {
        QJsonObject values;
        for (const Entry& entry : source.entries())
            values[QString::fromStdString(entry.name)] = QString::fromStdString(entry.*field);
        return values;
    }

private slots:
    void plainValuesAreMetadataAndNoEntries_data() { addRows(m_fixtures.call("names")); }

    void plainValuesAreMetadataAndNoEntries() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make", {name});
        const Source source = sourceOf(made["file"]);
        QCOMPARE(metadataOf(source), made["metadata"].toObject());
        QCOMPARE(byEntry(source, &Entry::description), made["descriptions"].toObject());
    }

    void whatIsPastABoundIsDropped_data() { addRows(m_fixtures.call("oversized_names")); }

    void whatIsPastABoundIsDropped() {
        QFETCH(QString, name);
        const Source source = sourceOf(m_fixtures.call("make_oversized", {name}));
        QCOMPARE(source.choose().name, "x");
        QVERIFY(!source.metadata().empty() && source.metadata().size() <= 20'000);
        std::size_t bytes = 0;
        for (const MetadataValue& aside : source.metadata()) {
            QVERIFY(aside.texts.size() + aside.numbers.size() <= 65'536);
            for (const std::string& text : aside.texts)
                bytes += text.size();
        }
        QVERIFY(bytes <= 8U << 20U);
    }

    void aTiffSeriesHasItsAxisLetters_data() { addRows(m_fixtures.call("tiff_names")); }

    void aTiffSeriesHasItsAxisLetters() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make_tiff", {name});
        const QJsonObject letters = byEntry(sourceOf(made["file"]), &Entry::axisLetters);
        QCOMPARE(letters["series"].toString("absent"), made["axes"].toString());
        QCOMPARE(letters["page0"].toString("absent"), "");
    }

    void theDefaultEntryHoldsTheImages_data() { addRows(m_fixtures.call("default_names")); }

    void theDefaultEntryHoldsTheImages() {
        QFETCH(QString, name);
        const QJsonValue made = m_fixtures.call("make_with_default", {name});
        QCOMPARE(QString::fromStdString(sourceOf(made["file"]).choose().name), made["default"].toString());
    }
};

QTEST_GUILESS_MAIN(SamplesTest)
#include "samples_test.moc"
