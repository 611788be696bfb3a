function __perch_offers
    set -l partial (commandline -ct)
    perch complete (commandline -opc)[2..] "$partial" | string match -r '.+'
    or __fish_complete_path "$partial"
end
complete -c perch -f -a '(__perch_offers)'
