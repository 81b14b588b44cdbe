#include "core/diagnose/inspection.hpp"
#include "core/io/source.hpp"
#include "tests/fuzz/parsers.hpp"
#include "tests/support/fixtures.hpp"

#include <QTest>

#include <map>
#include <random>

using namespace ti;
using namespace ti::test;

/// Uses core directly, to damage a file in the middle of a read and to try thousands of files in a second.
class DamageTest : public QObject {
    Q_OBJECT
    Fixtures m_fixtures{TI_FIXTURES};

private slots:
    void aMappedFileMayBeTruncated() {
        const QString path = m_fixtures / m_fixtures.text("large_enough_to_be_mapped");
        const Source source = Source::open(path.toStdString());
        const Tensor tensor = source.load(source.choose());
        QVERIFY(QFile::resize(path, 100));
        QCOMPARE(inspect(tensor).statistics.all.count, tensor.size());
        QString rejection;
        try {
            source.requireUndisturbed();
        } catch (const InputError& error) {
            rejection = error.what();
        }
        QVERIFY2(rejection.contains("changed"), qPrintable(rejection));
    }

    void mutatedFilesAreReadOrRejected() {
        std::mt19937 random(1);
        for (const auto& [name, parser] : std::map<std::string, std::string>{{"plain.npy", "npy"},
                                                                             {"dict.npy", "npy"},
                                                                             {"nested.pkl", "pickle"},
                                                                             {"legacy.pth", "pickle"},
                                                                             {"torch.safetensors", "safetensors"},
                                                                             {"typed.pb", "onnx"}}) {
            const InputFile file = InputFile::open(TI_ROOT "/tests/data/files/" + name);
            QVERIFY2(exercise(parser, file.bytes()) > 0, name.c_str());
            for (int round = 0; round < 1500; ++round) {
                std::string bytes(file.bytes().text());
                for (int flip = 0; flip <= round % 3; ++flip)
                    bytes[random() % bytes.size()] = static_cast<char>(random());
                QVERIFY(exercise(parser, Bytes::owning(bytes)) <= 4);
            }
            // Less the last three bytes, which in the ONNX message are only its optional name.
            for (Index size = 1; size < file.bytes().size() - 3; ++size)
                QVERIFY2(exercise(parser, file.bytes().slice(0, size)) == 0, name.c_str());
        }
    }
};

QTEST_GUILESS_MAIN(DamageTest)
#include "damage_test.moc"
