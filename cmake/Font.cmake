# Sets MOTES_FONT_FILES to a regular and a bold font, which are compiled in: Inter, or else the first other typeface found.
set(MOTES_FONT_FOLDER "" CACHE PATH "The one folder in which to look for the typefaces that cmake/Font.cmake lists")
list(TRANSFORM CMAKE_PREFIX_PATH APPEND /fonts OUTPUT_VARIABLE conda_fonts)
set(font_folders ${conda_fonts} /usr/share/fonts $ENV{HOME}/.local/share/fonts
  $ENV{HOME}/Library/Fonts /Library/Fonts /System/Library/Fonts/Supplemental
  $ENV{LOCALAPPDATA}/Microsoft/Windows/Fonts $ENV{WINDIR}/Fonts)
if(MOTES_FONT_FOLDER)
  set(font_folders ${MOTES_FONT_FOLDER})
endif()

# The last two may not be passed on to others, so they are for one's own build.
set(regular_names Inter-Regular.otf Inter-Regular.ttf OpenSans-Regular.ttf NotoSans-Regular.ttf
  LiberationSans-Regular.ttf DejaVuSans.ttf segoeui.ttf Arial.ttf)
set(bold_names Inter-SemiBold.otf Inter-SemiBold.ttf OpenSans-SemiBold.ttf NotoSans-Bold.ttf
  LiberationSans-Bold.ttf DejaVuSans-Bold.ttf seguisb.ttf "Arial Bold.ttf")

foreach(regular bold IN ZIP_LISTS regular_names bold_names)
  foreach(folder IN LISTS font_folders)
    file(TO_CMAKE_PATH ${folder} folder)
    file(GLOB_RECURSE found ${folder}/${regular})
    foreach(file IN LISTS found)
      cmake_path(REPLACE_FILENAME file ${bold} OUTPUT_VARIABLE bold_file)
      if(EXISTS ${bold_file})
        set(MOTES_FONT_FILES ${file} ${bold_file})
        message(STATUS "Font: ${file}")
        return()
      endif()
    endforeach()
  endforeach()
endforeach()
message(FATAL_ERROR "No font was found. Install Inter, Open Sans, Noto Sans, Liberation Sans or DejaVu Sans, or name "
  "the folder of one with -DMOTES_FONT_FOLDER.")
