# Plots errors against time from `merel accuracy -format tsv`: gnuplot -c bench/errors.gnuplot errors.tsv errors.svg
set terminal svg size 640,400 background "white" font "sans-serif,13" noenhanced
set output ARG2
set datafile separator tab

array names[16]
engines = 0
stats ARG1 every ::1 using \
    (strcol(5) eq "all" && (engines == 0 || names[engines] ne strcol(1)) \
        ? (engines = engines + 1, names[engines] = strcol(1), 1) : 1) nooutput

set logscale x
set grid
set xlabel "milliseconds a turn, as measured"
set ylabel "errors, % of positions"
set yrange [0:*]
set xrange [0.8:200]
set key top right Left reverse

set datafile missing NaN
plot for [i = 1:engines] ARG1 every ::1 \
    using (strcol(1) eq names[i] && strcol(5) eq "all" ? $8 : NaN):(100.0 * $7 / $6) \
    with linespoints linewidth 2 pointtype 2 * i + 3 title names[i]
