// Object, its user data, and the callbacks that any object can have.
#include "Layouts.h"

#include <osg/Callback>
#include <osg/Drawable>
#include <osg/ScriptEngine>
#include <osg/ValueObject>

namespace wrappers
{

namespace
{

template<typename Held, typename Stored = Held> void describeValueObject(Library& library, const char* name)
{
    OSG_TABLE(osg::TemplateValueObject<Held>, name, "", create<C>) { VALUE(Stored, Value); }
}

void describeValueObjects(Library& library)
{
    describeValueObject<bool>(library, "BoolValueObject");
    describeValueObject<char>(library, "CharValueObject");
    describeValueObject<unsigned char>(library, "UCharValueObject");
    describeValueObject<short>(library, "ShortValueObject");
    describeValueObject<unsigned short>(library, "UShortValueObject");
    describeValueObject<int>(library, "IntValueObject");
    describeValueObject<unsigned int>(library, "UIntValueObject");
    describeValueObject<float>(library, "FloatValueObject");
    describeValueObject<double>(library, "DoubleValueObject");
    describeValueObject<std::string>(library, "StringValueObject");
    describeValueObject<osg::Vec2f>(library, "Vec2fValueObject");
    describeValueObject<osg::Vec3f>(library, "Vec3fValueObject");
    describeValueObject<osg::Vec4f>(library, "Vec4fValueObject");
    describeValueObject<osg::Vec2d>(library, "Vec2dValueObject");
    describeValueObject<osg::Vec3d>(library, "Vec3dValueObject");
    describeValueObject<osg::Vec4d>(library, "Vec4dValueObject");
    describeValueObject<osg::Quat>(library, "QuatValueObject");
    describeValueObject<osg::Plane>(library, "PlaneValueObject");
    describeValueObject<osg::Matrixf, osg::Matrixd>(library, "MatrixfValueObject");
    describeValueObject<osg::Matrixd>(library, "MatrixdValueObject");
}

void describeUserData(Library& library)
{
    library.add("UserDataContainer", "", nullptr);
    CLASS(DefaultUserDataContainer, "UserDataContainer")
    {
        table.layout("UDC_UserData", hasObjectAsUserData, transferUserData);
        table.custom(
            "UDC_Descriptions", [](const C& data) { return data.getNumDescriptions() > 0; },
            [](Transfer& io, C& data) {
                for (const std::string& line : transferLines(io, data.getDescriptions())) data.addDescription(line);
            });
        table.custom(
            "UDC_UserObjects", [](const C& data) { return data.getNumUserObjects() > 0; },
            [](Transfer& io, C& data) {
                for (unsigned int i : io.block(data.getNumUserObjects()))
                    if (const auto read = io.object(io.reading() ? nullptr : data.getUserObject(i)))
                        data.addUserObject(read.get());
            });
    }
}

void describeCallbacks(Library& library)
{
    CLASS(Callback, "") { PART(NestedCallback); }
    PLAIN_CLASS(CallbackObject, "Callback");
    PLAIN_CLASS(NodeCallback, "Callback");
    PLAIN_CLASS(UniformCallback, "Callback");
    CLASS(Script, "")
    {
        VALUE(std::string, Script);
        VALUE(std::string, Language);
    }
    CLASS(ScriptNodeCallback, "Callback CallbackObject")
    {
        OBJECT(Script);
        VALUE(std::string, EntryPoint);
    }
    library.add("UpdateCallback", "Callback", create<osg::DrawableUpdateCallback>);
    library.add("ComputeBoundingBoxCallback", "", create<osg::Drawable::ComputeBoundingBoxCallback>);
    library.add("ComputeBoundingSphereCallback", "", create<osg::Node::ComputeBoundingSphereCallback>);
}

} // namespace

void describeObjects(Library& library)
{
    OSG_TABLE(osg::Object, "Object", "", create<osg::DummyObject>)
    {
        VALUE(std::string, Name);
        ENUM(DataVariance, "DYNAMIC STATIC UNSPECIFIED");
        table.layout("UserData", hasObjectAsUserData, transferUserData);
        table.until(76);
        table.since(77);
        PART(UserDataContainer);
        table.cannotHold("its user data that is not an osg::Object", [](const C& object) {
            return object.getUserDataContainer() && object.getUserData() && !hasObjectAsUserData(object);
        });
    }
    CLASS(NodeVisitor, "")
    {
        ENUM(TraversalMode, "TRAVERSE_NONE TRAVERSE_PARENTS TRAVERSE_ALL_CHILDREN TRAVERSE_ACTIVE_CHILDREN");
        ENUM(VisitorType, "UPDATE_VISITOR=1 EVENT_VISITOR COLLECT_OCCLUDER_VISITOR CULL_VISITOR INTERSECTION_VISITOR");
        VALUE(unsigned, TraversalMask);
        VALUE(unsigned, TraversalNumber);
    }
    describeUserData(library);
    describeValueObjects(library);
    describeCallbacks(library);
}

} // namespace wrappers
