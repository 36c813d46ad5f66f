// The libFuzzer target for every reader. OSG_FUZZ_FORMAT gives the extension of the format.
#include <osg/Image>
#include <osg/Node>
#include <osgDB/Registry>

#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <sstream>

namespace
{

using ReadResult = osgDB::ReaderWriter::ReadResult;

/// A name in the input must not reach the files of the machine.
struct NoOtherFiles : osgDB::ReadFileCallback
{
    ReadResult readObject(const std::string&, const osgDB::Options*) override { return ReadResult::FILE_NOT_FOUND; }
    ReadResult readImage(const std::string&, const osgDB::Options*) override { return ReadResult::FILE_NOT_FOUND; }
    ReadResult readNode(const std::string&, const osgDB::Options*) override { return ReadResult::FILE_NOT_FOUND; }
    ReadResult readShader(const std::string&, const osgDB::Options*) override { return ReadResult::FILE_NOT_FOUND; }
};

struct Silence : osg::NotifyHandler
{
    void notify(osg::NotifySeverity, const char*) override {}
};

const osgDB::ReaderWriter* reader = nullptr;

/// Does what any application does with what it has read, so that an object which is not sound shows.
void use(const osg::Object& object)
{
    if (const osg::Node* node = object.asNode()) node->getBound();
    if (const osg::Image* image = object.asImage())
        osg::ref_ptr<osg::Image> copy = new osg::Image(*image, osg::CopyOp::DEEP_COPY_ALL);
}

} // namespace

extern "C" int LLVMFuzzerInitialize(int*, char***)
{
    osgDB::Registry& registry = *osgDB::Registry::instance();
    const char* format = std::getenv("OSG_FUZZ_FORMAT");
    reader = format ? registry.getReaderWriterForExtension(format) : nullptr;
    if (!reader)
    {
        std::cerr << "Set OSG_FUZZ_FORMAT to the extension of a format that has a plugin.\n";
        std::exit(2);
    }
    // The fuzzer counts the coverage of what is loaded when it starts.
    for (const char* plugin :
         {"serializers_osg", "serializers_osgutil", "serializers_osgtext", "deprecated_osg", "deprecated_osgtext"})
        registry.loadLibrary(registry.createLibraryNameForExtension(plugin));
    registry.setReadFileCallback(new NoOtherFiles);
    osg::setNotifyHandler(new Silence);
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size)
{
    std::istringstream input(std::string(reinterpret_cast<const char*>(bytes), size));
    ReadResult result = reader->readObject(input);
    if (result.validObject()) use(*result.getObject());
    return 0;
}
