#pragma once

#include "../native/NativeFiles.h"
#include "support/CapturedMessages.h"
#include "support/TemporaryFolder.h"

namespace dotosgTest
{

using nativeTest::has;
using nativeTest::ReadResult;
using nativeTest::replaced;
using nativeTest::triangle;
using nativeTest::verticesOf;
using WriteResult = osgDB::ReaderWriter::WriteResult;

inline const osgDB::ReaderWriter& legacyFormat()
{
    return *osgDB::Registry::instance()->getReaderWriterForExtension("osg");
}

inline ReadResult parse(const std::string& text)
{
    std::istringstream in(text);
    return legacyFormat().readObject(in);
}

/// Fails the test unless the text holds a T.
template<class T> osg::ref_ptr<T> parseAs(const std::string& text)
{
    ReadResult result = parse(text);
    if (auto* object = dynamic_cast<T*>(result.getObject())) return object;
    throw std::runtime_error("the text does not give the class: " + result.message());
}

/// Empty if the text is read.
inline std::string errorIn(const std::string& text) { return parse(text).message(); }

inline std::string print(const osg::Object& object, const std::string& optionString = "")
{
    const osg::ref_ptr<osgDB::Options> options = new osgDB::Options(optionString);
    std::ostringstream out;
    const WriteResult result = legacyFormat().writeObject(object, out, options.get());
    return result.success() ? out.str() : "failed: " + result.message();
}

template<class T> osg::ref_ptr<T> reread(const osg::ref_ptr<T>& object) { return parseAs<T>(print(*object)); }

/// Every property, as another format shows it.
inline std::string properties(const osg::Object& object) { return nativeTest::write(object, nativeTest::text); }

/// A scene with every class of osg, and every field set to something other than its default.
inline std::string sampleText()
{
    std::ostringstream text;
    text << std::ifstream(OSG_TEST_SOURCES "/dotosg/everyField.osg").rdbuf();
    return text.str();
}

} // namespace dotosgTest
