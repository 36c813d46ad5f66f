#pragma once

#include <osgDB/BaseSerializer>

#include <optional>

namespace osgDB::serialization
{

/// The word that opens an extension. No property can have this name.
constexpr std::string_view extensionMark = "osg::Extension";

/// Data that OpenSceneGraph 3.6.5 has no place for. It follows all of a record's properties, in a block with a name and
/// a version, so that a reader can pass over what it does not know. write() and read() handle the inside of the block.
///
/// It sits in a wrapper's list, so every class that has that wrapper in its chain gets it.
class OSGDB_EXPORT Extension : public BaseSerializer
{
public:
    Extension() : BaseSerializer(0) {}

    const std::string& getName() const override { return name; }
    bool read(InputStream& is, osg::Object& object) override { return readVersion(is, object, version); }

    /// Reads the fields that a block of that version has, which is at most the current one.
    virtual bool readVersion(InputStream& is, osg::Object& object, unsigned int storedVersion) = 0;
    virtual bool isUsedBy(const osg::Object& object) const = 0;

    /// Empty if it is never stored, and only tells the writer what to warn of.
    std::string name;
    unsigned int version = 1;

    /// What an object loses without it, such as "its slots".
    std::string contents;

    /// Set if the whole class is new: the standard class to write in its place, or empty if there is none.
    std::optional<std::string> standIn;

protected:
    ~Extension() override;
};

} // namespace osgDB::serialization
