// The typed constructors, setters and getters of Uniform, and the upload of its values.
#include <osg/Uniform>

#include "UniformStorage.h"

#include <algorithm>
#include <array>

namespace osg
{
namespace
{
template<class Number>
bool storeNumbers(Uniform& uniform, Uniform::Type type, unsigned index, const Number* numbers, unsigned count)
{
    auto* element = UniformStorage::element<Number>(uniform, type, index, count);
    if (!element) return false;
    std::copy_n(numbers, count, element);
    uniform.dirty();
    return true;
}

template<class Number>
bool loadNumbers(const Uniform& uniform, Uniform::Type type, unsigned index, Number* numbers, unsigned count)
{
    const auto* element = UniformStorage::element<Number>(uniform, type, index, count);
    if (element) std::copy_n(element, count, numbers);
    return element != nullptr;
}

template<class T> constexpr bool is4x4 = std::is_same_v<T, Matrixf> || std::is_same_v<T, Matrixd>;
template<class T> using OtherPrecision = std::conditional_t<std::is_same_v<T, Matrixf>, Matrixd, Matrixf>;
template<class T> constexpr unsigned numbersIn = sizeof(T) / sizeof(typename T::value_type);

bool isOtherPrecision(Uniform::Type held, Uniform::Type given)
{
    return held != given && (held == Uniform::FLOAT_MAT4 || held == Uniform::DOUBLE_MAT4);
}

template<class T> bool storeValue(Uniform& uniform, Uniform::Type type, unsigned index, const T& value)
{
    if constexpr (is4x4<T>)
        if (isOtherPrecision(uniform.getType(), type))
            return storeNumbers(uniform, uniform.getType(), index, OtherPrecision<T>(value).ptr(), 16);
    if constexpr (std::is_arithmetic_v<T>)
        return storeNumbers(uniform, type, index, &value, 1);
    else
        return storeNumbers(uniform, type, index, value.ptr(), numbersIn<T>);
}

template<class T> bool loadValue(const Uniform& uniform, Uniform::Type type, unsigned index, T& value)
{
    if constexpr (is4x4<T>)
        if (isOtherPrecision(uniform.getType(), type))
        {
            OtherPrecision<T> held;
            if (!loadNumbers(uniform, uniform.getType(), index, held.ptr(), 16)) return false;
            value.set(held);
            return true;
        }
    if constexpr (std::is_arithmetic_v<T>)
        return loadNumbers(uniform, type, index, &value, 1);
    else
        return loadNumbers(uniform, type, index, value.ptr(), numbersIn<T>);
}

template<class... Numbers>
bool storeComponents(Uniform& uniform, Uniform::Type type, unsigned index, Numbers... numbers)
{
    return storeNumbers(uniform, type, index, std::array{numbers...}.data(), sizeof...(numbers));
}

template<class... Numbers>
bool loadComponents(const Uniform& uniform, Uniform::Type type, unsigned index, Numbers&... numbers)
{
    std::array<std::common_type_t<Numbers...>, sizeof...(numbers)> held{};
    if (!loadNumbers(uniform, type, index, held.data(), held.size())) return false;
    std::size_t next = 0;
    ((numbers = held[next++]), ...);
    return true;
}

/// The length is settled by the first set() if nothing settled it before.
bool holdsOneElement(Uniform& uniform)
{
    if (uniform.getNumElements() == 0) uniform.setNumElements(1);
    return uniform.getNumElements() == 1;
}

/// Sends the values through one of the glUniform*v functions. A context that lacks the type has none.
template<class ArrayType, class Function, class... Transpose>
void upload(Function function, GLint location, const Uniform& uniform, const ArrayType* array, unsigned components,
            Transpose... transpose)
{
    if (!function || !array) return;
    const std::size_t count = std::min<std::size_t>(uniform.getNumElements(), array->size() / components);
    if (count != 0) function(location, GLsizei(count), transpose..., &array->front());
}
} // namespace

// clang-format off
#define OSG_LIST(...) __VA_ARGS__
#define OSG_DEFINE_ACCESSORS(type, store, load, In, Out, names) \
    Uniform::Uniform(const char* name, OSG_LIST In) : Uniform(type, name ? name : "") { set names; } \
    bool Uniform::set(OSG_LIST In) { return holdsOneElement(*this) && setElement(0u, OSG_LIST names); } \
    bool Uniform::get(OSG_LIST Out) const { return isScalar() && getElement(0u, OSG_LIST names); } \
    bool Uniform::setElement(unsigned int index, OSG_LIST In) { return store(*this, type, index, OSG_LIST names); } \
    bool Uniform::getElement(unsigned int index, OSG_LIST Out) const { return load(*this, type, index, OSG_LIST names); }
#define OSG_DEFINE_BY_VALUE(T, type) OSG_DEFINE_ACCESSORS(type, storeValue, loadValue, (T value), (T& value), (value))
#define OSG_DEFINE_BY_REFERENCE(T, type) \
    OSG_DEFINE_ACCESSORS(type, storeValue, loadValue, (const T& value), (T& value), (value))
#define OSG_DEFINE_BY_COMPONENT(T, type) \
    OSG_DEFINE_ACCESSORS(type##_VEC2, storeComponents, loadComponents, (T x, T y), (T& x, T& y), (x, y)) \
    OSG_DEFINE_ACCESSORS(type##_VEC3, storeComponents, loadComponents, (T x, T y, T z), (T& x, T& y, T& z), (x, y, z)) \
    OSG_DEFINE_ACCESSORS(type##_VEC4, storeComponents, loadComponents, (T x, T y, T z, T w), \
                         (T& x, T& y, T& z, T& w), (x, y, z, w))

OSG_UNIFORM_SCALARS(OSG_DEFINE_BY_VALUE)
OSG_UNIFORM_COMPOUNDS(OSG_DEFINE_BY_REFERENCE)
OSG_UNIFORM_COMPONENTS(OSG_DEFINE_BY_COMPONENT)

#undef OSG_DEFINE_BY_COMPONENT
#undef OSG_DEFINE_BY_REFERENCE
#undef OSG_DEFINE_BY_VALUE
#undef OSG_DEFINE_ACCESSORS
#undef OSG_LIST
// clang-format on

void Uniform::apply(const GLExtensions* extensions, GLint location) const
{
    const GLExtensions& gl = *extensions;
    const auto vectors = [&](auto function, const auto& array, unsigned components) {
        upload(function, location, *this, array.get(), components);
    };
    const auto matrices = [&](auto function, const auto& array, unsigned components) {
        upload(function, location, *this, array.get(), components, GLboolean(GL_FALSE));
    };
    switch (_type)
    {
    case FLOAT: return vectors(gl.glUniform1fv, _floatArray, 1);
    case FLOAT_VEC2: return vectors(gl.glUniform2fv, _floatArray, 2);
    case FLOAT_VEC3: return vectors(gl.glUniform3fv, _floatArray, 3);
    case FLOAT_VEC4: return vectors(gl.glUniform4fv, _floatArray, 4);
    case DOUBLE: return vectors(gl.glUniform1dv, _doubleArray, 1);
    case DOUBLE_VEC2: return vectors(gl.glUniform2dv, _doubleArray, 2);
    case DOUBLE_VEC3: return vectors(gl.glUniform3dv, _doubleArray, 3);
    case DOUBLE_VEC4: return vectors(gl.glUniform4dv, _doubleArray, 4);
    case UNSIGNED_INT: return vectors(gl.glUniform1uiv, _uintArray, 1);
    case UNSIGNED_INT_VEC2: return vectors(gl.glUniform2uiv, _uintArray, 2);
    case UNSIGNED_INT_VEC3: return vectors(gl.glUniform3uiv, _uintArray, 3);
    case UNSIGNED_INT_VEC4: return vectors(gl.glUniform4uiv, _uintArray, 4);
    case BOOL_VEC2:
    case INT_VEC2: return vectors(gl.glUniform2iv, _intArray, 2);
    case BOOL_VEC3:
    case INT_VEC3: return vectors(gl.glUniform3iv, _intArray, 3);
    case BOOL_VEC4:
    case INT_VEC4: return vectors(gl.glUniform4iv, _intArray, 4);
    case INT64: return vectors(gl.glUniform1i64v, _int64Array, 1);
    case UNSIGNED_INT64: return vectors(gl.glUniform1ui64v, _uint64Array, 1);
    case FLOAT_MAT2: return matrices(gl.glUniformMatrix2fv, _floatArray, 4);
    case FLOAT_MAT2x3: return matrices(gl.glUniformMatrix2x3fv, _floatArray, 6);
    case FLOAT_MAT2x4: return matrices(gl.glUniformMatrix2x4fv, _floatArray, 8);
    case FLOAT_MAT3x2: return matrices(gl.glUniformMatrix3x2fv, _floatArray, 6);
    case FLOAT_MAT3: return matrices(gl.glUniformMatrix3fv, _floatArray, 9);
    case FLOAT_MAT3x4: return matrices(gl.glUniformMatrix3x4fv, _floatArray, 12);
    case FLOAT_MAT4x2: return matrices(gl.glUniformMatrix4x2fv, _floatArray, 8);
    case FLOAT_MAT4x3: return matrices(gl.glUniformMatrix4x3fv, _floatArray, 12);
    case FLOAT_MAT4: return matrices(gl.glUniformMatrix4fv, _floatArray, 16);
    case DOUBLE_MAT2: return matrices(gl.glUniformMatrix2dv, _doubleArray, 4);
    case DOUBLE_MAT2x3: return matrices(gl.glUniformMatrix2x3dv, _doubleArray, 6);
    case DOUBLE_MAT2x4: return matrices(gl.glUniformMatrix2x4dv, _doubleArray, 8);
    case DOUBLE_MAT3x2: return matrices(gl.glUniformMatrix3x2dv, _doubleArray, 6);
    case DOUBLE_MAT3: return matrices(gl.glUniformMatrix3dv, _doubleArray, 9);
    case DOUBLE_MAT3x4: return matrices(gl.glUniformMatrix3x4dv, _doubleArray, 12);
    case DOUBLE_MAT4x2: return matrices(gl.glUniformMatrix4x2dv, _doubleArray, 8);
    case DOUBLE_MAT4x3: return matrices(gl.glUniformMatrix4x3dv, _doubleArray, 12);
    case DOUBLE_MAT4: return matrices(gl.glUniformMatrix4dv, _doubleArray, 16);
    default: return vectors(gl.glUniform1iv, _intArray, 1); // int, bool, samplers and images
    }
}
} // namespace osg
